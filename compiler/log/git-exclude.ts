import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

/**
 * Makes git ignore a file, if it is in a repository. This uses `info/exclude`, which is never committed, so that a
 * hook changes none of the project's own files. The file's folder must exist.
 */
export function excludeFromGit(file: string): void {
  const folder = realpathSync(dirname(file));
  const top = repositoryTop(folder);
  if (top === undefined) return;
  const path = relative(top, join(folder, basename(file))).replaceAll(sep, "/");
  const pattern = `/${path.replaceAll(/[*?[\\ ]/g, "\\$&").replaceAll(/[\r\n]/g, "?")}`;
  const list = join(commonDirectory(top), "info", "exclude");
  if (readOrEmpty(list).split(/\r?\n/).includes(pattern)) return;
  mkdirSync(dirname(list), { recursive: true });
  appendFileSync(list, `\n${pattern}\n`);
}

function repositoryTop(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryTop(dirname(folder));
}

/** In a worktree or a submodule, `.git` is a file that names the real folder. Worktrees share the main one's list. */
function commonDirectory(top: string): string {
  const entry = join(top, ".git");
  if (statSync(entry).isDirectory()) return entry;
  const own = resolve(top, readFileSync(entry, "utf8").replace("gitdir:", "").trim());
  return resolve(own, readOrEmpty(join(own, "commondir")).trim());
}

function readOrEmpty(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}
