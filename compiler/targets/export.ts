// What exporters share.
import { join, relative } from "node:path";
import type { TableRule } from "../../runtime/core/index.js";
import type { TargetName } from "../../runtime/targets/names.js";
import { ancestors } from "../project-root.js";
import type { ExportContext } from "./target.js";

const ALWAYS_UNDERSTOOD = ["rule", "subject", "pattern", "hookOnly"];

/**
 * Whether a rule has no clause but these. Export no other: a clause that is left out makes an allow wider and a deny
 * broader than the policy, and so would one that the language gains later.
 */
export function usesOnly(rule: TableRule, ...clauses: (keyof TableRule)[]): boolean {
  const understood = new Set([...ALWAYS_UNDERSTOOD, ...clauses]);
  return Object.entries(rule).every(([key, value]) => value === undefined || understood.has(key));
}

/** The words of a command pattern such as `git push *`. Undefined for any pattern that is not whole words and a star. */
export function prefixWords({ subject, pattern }: TableRule): string[] | undefined {
  if (subject !== "bash" || pattern?.kind !== "text" || !pattern.glob.optionalTail) return undefined;
  const words = pattern.glob.literals[0]?.trim().split(" ") ?? [];
  return pattern.glob.literals.length === 2 && words.every((word) => /^[\w@%+=:,./-]+$/.test(word)) ? words : undefined;
}

/** The host of a pattern that names just one. */
export function plainHostOf({ pattern }: TableRule): string | undefined {
  if (pattern?.kind !== "host" || pattern.subdomains) return undefined;
  const host = pattern.labels.map(({ literals }) => literals.join("*")).join(".");
  return /^[\w.-]+$/.test(host) ? host : undefined;
}

export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Shell text for the project's root, for a target with no variable for it. It starts from the top of the checkout. */
export function projectFromGit({ root, host }: ExportContext): string {
  const top = ancestors(root).find((folder) => host.exists(join(folder, ".git"))) ?? root;
  const below = relative(top, root).replaceAll("\\", "/").replaceAll(/["$`]/g, "\\$&");
  return `$(git rev-parse --show-toplevel 2>/dev/null || pwd)${below && `/${below}`}`;
}

export const HOOK_FAILED =
  "permc: the hook could not run. It needs Node 18 or later on the PATH, and the file that permc build writes.";

/**
 * The POSIX shell line that runs the hook for a target. `project` is shell text for the project's root, as it is to
 * stand inside double quotes. Where Node or the file is missing, or the file is empty, `orElse` runs.
 */
export function hookCommand(
  name: TargetName,
  { scope, root, hookFile }: ExportContext,
  project: string,
  orElse = `{ echo '${HOOK_FAILED}' >&2; exit 2; }`,
): string {
  const file =
    scope === "user" ? shellQuote(hookFile) : `"${project}/${relative(root, hookFile).replaceAll("\\", "/")}"`;
  return `test -s ${file} && node ${file} --target ${name} || ${orElse}`;
}
