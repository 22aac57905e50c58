import { existsSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Rule } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { readGrants } from "../../checks/context/grants.js";
import { settingsPath } from "../../targets/claude/places.js";
import { readerOf } from "../../targets/claude/settings/reader.js";
import { displayPath } from "../policy-file.js";

const nodeReader = readerOf(nodeHost);

/** What the project's and the user's skills and slash commands allow. */
export function loadGrants(root: string): Rule[] {
  return (["project", "user"] as const).flatMap((source) => {
    const folder = dirname(settingsPath(source, root, nodeHost));
    const skills = entriesOf(join(folder, "skills")).map((skill) => join(skill, "SKILL.md"));
    const files = [...skills, ...filesUnder(join(folder, "commands")).filter((path) => path.endsWith(".md"))];
    return files
      .filter((path) => statOf(path)?.isFile())
      .flatMap((path) => readGrants(nodeReader.readFile(path) ?? "", displayPath(path), source));
  });
}

/** Undefined for a broken or circular symlink too, which grants nothing. */
function statOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined;
}

function entriesOf(folder: string): string[] {
  return (nodeReader.readDirectory(folder) ?? []).toSorted().map((name) => join(folder, name));
}

/** Symlinks are followed, since shared commands are often linked in. `seen` ends a loop of them. */
function filesUnder(path: string, seen = new Set<string>()): string[] {
  if (!statOf(path)?.isDirectory()) return [path];
  if (seen.has(realpathSync(path))) return [];
  seen.add(realpathSync(path));
  return entriesOf(path).flatMap((entry) => filesUnder(entry, seen));
}
