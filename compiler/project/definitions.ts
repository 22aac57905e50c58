/* Finds the files that define skills, slash commands and subagents. */
import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Source } from "../../runtime/core/index.js";
import type { SystemHost } from "../../runtime/host.js";
import { type Definition, type DefinitionFile, readDefinition } from "../checks/context/definitions.js";
import { entriesOf, markdownUnder } from "../checks/context/markdown-files.js";

export interface DefinitionReader {
  readonly host: SystemHost;
  /** Undefined if there is no such file. */
  read(path: string): string | undefined;
  /** The name that reports give a file. */
  nameOf(path: string): string;
}

/** The definitions in one `.claude` folder that can approve calls. */
export function definitionsIn(folder: string, source: Source, reader: DefinitionReader): Definition[] {
  const under = (name: string) => markdownUnder(join(folder, name), reader.host);
  return [
    ...readAll([...skillsIn(folder, reader), ...under("commands")], "skill", source, reader),
    ...readAll(under("agents"), "subagent", source, reader),
  ];
}

/** The same for the skills of a project's subfolders, which Claude Code loads as it works on the files there. */
export function nestedSkills(root: string, reader: DefinitionReader): Definition[] {
  return nestedFolders(root, new Set(), reader).flatMap((folder) =>
    readAll(skillsIn(folder, reader), "nested-skill", "project", reader),
  );
}

function skillsIn(folder: string, { host }: DefinitionReader): string[] {
  return (entriesOf(join(folder, "skills"), host) ?? []).map((skill) => join(skill, "SKILL.md"));
}

function readAll(paths: readonly string[], kind: DefinitionFile["kind"], source: Source, reader: DefinitionReader) {
  return paths.flatMap(
    (path) => readDefinition(reader.read(path) ?? "", { kind, file: reader.nameOf(path), source }) ?? [],
  );
}

/**
 * The `.claude` folders below `folder`. Claude Code loads no skill from a folder that git ignores, and passing over those
 * that a `.gitignore` plainly names keeps the walk short. Links and other repositories are not entered.
 */
function nestedFolders(folder: string, ignored: ReadonlySet<string>, reader: DefinitionReader, depth = 0): string[] {
  const entries = entriesWithTypes(folder);
  if (depth > 0 && entries.some(({ name }) => name === ".git")) return [];
  const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
  const skipped = hasRules ? withIgnored(ignored, folder, reader.read(join(folder, ".gitignore")) ?? "") : ignored;
  return entries.flatMap((entry) => {
    const { name } = entry;
    if (name === ".claude") return depth > 0 ? join(folder, name) : [];
    if (!entry.isDirectory() || name === ".git" || name === "node_modules" || skipped.has(name)) return [];
    const path = join(folder, name);
    return skipped.has(path) ? [] : nestedFolders(path, skipped, reader, depth + 1);
  });
}

/** Adds a `.gitignore`'s bare names, and its anchored ones as paths. A `!` line takes its name back. */
function withIgnored(ignored: ReadonlySet<string>, folder: string, gitignore: string): Set<string> {
  const all = new Set(ignored);
  for (const [, negation, pattern = ""] of gitignore.matchAll(/^(!?)([\w./-]+)\r?$/gm)) {
    const name = pattern.replace(/\/$/, "");
    const key = name.includes("/") ? join(folder, name) : name;
    if (!negation) all.add(key);
    else for (const it of [key, name.slice(name.lastIndexOf("/") + 1)]) all.delete(it);
  }
  return all;
}

/** A host lists names alone, and asking it about every file would be slow. A folder that cannot be read gives no skill. */
function entriesWithTypes(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
