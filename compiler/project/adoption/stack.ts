import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ancestors } from "../../project-root.js";

/** A standard file that fits a project. */
export interface Fit {
  readonly name: string;
  /** The file that suggests it. Absent for one that fits every project. */
  readonly evidence?: string;
}

const ALWAYS = ["secrets", "destructive"];

/** Names at the top of a project, and the standard files that each calls for. */
const SIGNS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^\.git$/, ["git-guard", "git"]],
  [/^\.github$/, ["github-guard", "github"]],
  [/^package\.json$/, ["publish-guard", "node"]],
  [/^(?:pyproject\.toml|setup\.py|Pipfile|requirements.*\.txt)$/, ["publish-guard", "python"]],
  [/^Cargo\.toml$/, ["publish-guard", "rust"]],
  [/^go\.(?:mod|work)$/, ["go"]],
  [/^(?:Dockerfile|(?:docker-)?compose\.ya?ml)$/, ["docker-guard", "docker"]],
  [/^(?:k8s|kubernetes|helm|(?:Chart|kustomization|skaffold)\.ya?ml)$/, ["kubernetes-guard", "kubernetes"]],
  [/^(?:terraform|.*\.tf|\.terraform\.lock\.hcl)$/, ["terraform-guard", "terraform", "cloud-guard"]],
  [/^(?:cdk\.json|samconfig\.toml|(?:serverless|cloudbuild|azure)\.ya?ml)$/, ["cloud-guard"]],
];

export function findStack(root: string): Fit[] {
  const isInRepository = ancestors(root).some((folder) => existsSync(join(folder, ".git")));
  const entries = [...(isInRepository ? [".git"] : []), ...readdirSync(root).sort()];
  const fits = new Map<string, string | undefined>(ALWAYS.map((name) => [name, undefined]));
  for (const [sign, names] of SIGNS) {
    const evidence = entries.find((entry) => sign.test(entry));
    for (const name of names) if (evidence && !fits.has(name)) fits.set(name, evidence);
  }
  return [...fits].map(([name, evidence]) => ({ name: `std/${name}`, evidence }));
}
