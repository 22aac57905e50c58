/* The versions of a file that git holds. Without git or a repository there are none. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ancestors } from "../../project-root.js";

/** How far back to look for a file whose removal was committed. */
const MOST_COMMITS = 50;

/** The last version that was committed, and those in the index, where a conflicted file has three. */
export function lastVersions(path: string): string[] {
  const commits = Array.from({ length: MOST_COMMITS }, (_, back) => `HEAD~${back}`);
  const ids = findBlobs(path, [":0", ":1", ":2", ":3", ...commits]);
  return readBlobs(path, [...ids.slice(0, 4), ids.slice(4).find(Boolean)]);
}

/** The versions on both sides of a merge that is under way. */
export function mergingVersions(path: string): string[] {
  const ids = findBlobs(path, ["MERGE_HEAD", "HEAD"]);
  return ids[0] ? readBlobs(path, ids) : [];
}

/** The file's object ID in each revision that has it. */
function findBlobs(path: string, revisions: readonly string[]): (string | undefined)[] {
  if (!ancestors(dirname(path)).some((folder) => existsSync(join(folder, ".git")))) return [];
  const names = revisions.map((revision) => `${revision}:./${basename(path)}\n`).join("");
  const lines = runGit(path, ["cat-file", "--batch-check"], names).split("\n");
  return lines.map((line) => /^([\da-f]+) blob /.exec(line)?.[1]);
}

function readBlobs(path: string, ids: readonly (string | undefined)[]): string[] {
  return [...new Set(ids)].flatMap((id) => (id ? runGit(path, ["cat-file", "blob", id]) : []));
}

function runGit(path: string, args: readonly string[], input?: string): string {
  const { status, stdout } = spawnSync("git", args, {
    cwd: dirname(path),
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout : "";
}
