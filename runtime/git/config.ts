// Git's configuration, from the files that git reads.
import { type Input, parentOf, type Workspace } from "../core/index.js";
import type { Repository } from "./repository.js";

export interface Setting {
  /** As `branch.Topic.merge`: the section and the name are lowercase. */
  readonly key: string;
  readonly value: string;
  /** It may not apply, as under an `includeIf`, and so replaces no earlier value. */
  readonly isConditional?: boolean;
}

/** Git's own limit. */
const DEEPEST_INCLUDE = 10;

export class GitConfig {
  constructor(private readonly settings: readonly Setting[]) {}

  /** Every value of a key that may have many. */
  all(key: string): string[] {
    return this.settings.filter((it) => it.key === key).map(({ value }) => value);
  }

  /** The values that may be the last of a key, with `otherwise` if it may have none. */
  last(key: string, otherwise?: string): string[] {
    const given = this.settings.filter((it) => it.key === key);
    const sure = given.findLastIndex(({ isConditional }) => !isConditional);
    const values = given.slice(Math.max(sure, 0)).map(({ value }) => value);
    return sure < 0 && otherwise !== undefined ? [otherwise, ...values] : values;
  }
}

/** The system's, the user's and the repository's settings, in the order in which they override each other. */
export function readSettings({ gitDir, commonDir }: Repository, workspace: Workspace, env: Input = {}): Setting[] {
  const variable = (name: string) => (typeof env[name] === "string" && env[name] !== "" ? env[name] : undefined);
  const global = variable("GIT_CONFIG_GLOBAL");
  const files = [
    variable("GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig",
    ...(global ? [global] : [`${variable("XDG_CONFIG_HOME") ?? "~/.config"}/git/config`, "~/.gitconfig"]),
    `${commonDir}/config`,
    `${gitDir}/config.worktree`,
  ];
  const seen = new Set<string>();
  const read = (file: string, depth: number): Setting[] => {
    // A file that includes itself would otherwise be read a great many times.
    if (depth > DEEPEST_INCLUDE || seen.has(file)) return [];
    seen.add(file);
    const settings = parseConfig(workspace.disk.text(file) ?? "").flatMap((setting) => {
      if (!/^include(?:if\..*)?\.path$/s.test(setting.key)) return setting;
      const included = read(workspace.resolve(setting.value, parentOf(file)), depth + 1);
      return setting.key === "include.path" ? included : included.map((it) => ({ ...it, isConditional: true }));
    });
    seen.delete(file);
    return settings;
  };
  return files.flatMap((file) => read(workspace.resolve(file, "/"), 0));
}

/** A key as a command line spells it. Only its middle part keeps its case. */
export function normalKey(key: string): string {
  return key.replaceAll(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}

const SECTION = /^\s*\[\s*([\w.-]+)(?:\s+"((?:\\.|[^"\\])*)")?\s*\]/;

function parseConfig(text: string): Setting[] {
  let section = "";
  return text
    .replace(/^\ufeff/, "")
    .split(/(?<!\\\r?)\n/)
    .flatMap((line) => {
      const [header = "", name, subsection] = SECTION.exec(line) ?? [];
      if (name) section = name.toLowerCase() + (subsection ? `.${subsection.replaceAll(/\\(.)/g, "$1")}` : "");
      const entry = /^\s*([a-z][\w-]*)\s*(?:=((?:\\\r?\n|\\.|"(?:\\.|[^"\\])*"|[^#;"\\])*))?/i;
      const [, key, written = "true"] = entry.exec(line.slice(header.length)) ?? [];
      const value = written.trim().replaceAll(/\\\r?\n|"|\\(.)/g, "$1");
      return key ? { key: `${section}.${key.toLowerCase()}`, value } : [];
    });
}
