import { spawnSync } from "node:child_process";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { SystemHost } from "../../../runtime/host.js";
import { nodeHost } from "../../../runtime/node.js";
import { FileError } from "../../file-error.js";
import { readText, stdDirectory, withFiles } from "../../host.js";
import { LIMITS } from "../../limits.js";
import { toPosix } from "../../policy/locate.js";
import type { Revision } from "../../project/diff/side-file.js";
import { ancestors } from "../../project-root.js";
import { UsageError } from "../output.js";

const LOCK_FILES = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];

/** No text within the limit takes more bytes than this. */
const MOST_BYTES = 4 * LIMITS.sourceLength;

/** As in git, `path` is from the top of the repository unless it starts with `./` or `../`, and no `name` is the index. */
export function openRevision(name: string, path: string): Revision {
  const top = resolve(askGit(["rev-parse", "--show-cdup"], "this is not a git repository, so it has no revisions"));
  const unknown = `git has no revision \`${name}\``;
  const tree = name && askGit(["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{tree}`], unknown);
  const file = resolve(/^\.\.?\//.test(path) ? "." : top, path);
  const host = hostAt(top, tree);
  const holds = (path: string) => pathInTree(top, path) !== undefined;
  const hasSameLockFile = () => {
    const locks = ancestors(dirname(file))
      .flatMap((folder) => LOCK_FILES.map((lock) => join(folder, lock)))
      .filter((lock) => holds(lock) && host.exists(lock));
    return locks.length > 0 && runGit(["diff", "--quiet", ...(tree ? [tree] : []), "--", ...locks]).status === 0;
  };
  if (holds(file) && host.exists(file)) return { path: file, host, git: { holds, hasSameLockFile } };
  throw new UsageError(
    `\`${path}\` is not in ${name === "" ? "git's index" : `the revision \`${name}\``}`,
    "the path is from the top of the repository unless it starts with `./`; /dev/null stands for no policy",
  );
}

/** What git does not hold is read from disk: packages, the standard files, and files outside the repository. */
function hostAt(top: string, tree: string): SystemHost {
  const objects = new Map<string, GitObject | undefined>();
  const lookUp = (name: string) => {
    if (!objects.has(name)) objects.set(name, readObject(`${tree}:${name}`));
    return objects.get(name);
  };
  const either =
    <Result>(inGit: (object: GitObject | undefined, path: string) => Result, onDisk: (path: string) => Result) =>
    (path: string) => {
      const name = pathInTree(top, path);
      return name === undefined ? onDisk(path) : inGit(lookUp(name), path);
    };
  return withFiles(nodeHost, {
    exists: either(
      (object) => object !== undefined,
      (path) => nodeHost.exists(path),
    ),
    realpath: either(
      (_, path) => path,
      (path) => nodeHost.realpath(path),
    ),
    readFile: either(textOf, (path) => readText(path, nodeHost)),
  });
}

function pathInTree(top: string, path: string): string | undefined {
  const names = relative(top, path).split(sep);
  const isOutside = names[0] === ".." || isAbsolute(names.join(sep));
  const isInstalled = names.includes("node_modules") || path.startsWith(stdDirectory(nodeHost) + sep);
  return isOutside || isInstalled ? undefined : toPosix(names.join(sep));
}

interface GitObject {
  readonly type: string;
  readonly content: Buffer;
}

function readObject(name: string): GitObject | undefined {
  // A newline would end the question early.
  if (name.includes("\n")) return undefined;
  const output = runGit(["cat-file", "--batch", "--follow-symlinks"], `${name}\n`).stdout;
  const end = output.indexOf("\n");
  const type = /^[\da-f]+ (\w+) \d+$/.exec(output.toString("utf8", 0, end))?.[1];
  return type === undefined ? undefined : { type, content: output.subarray(end + 1, -1) };
}

function textOf(object: GitObject | undefined, path: string): string {
  try {
    if (object?.type !== "blob") throw new Error("it is not a file in that revision");
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(object.content);
  } catch (cause) {
    throw new FileError("read", path, cause);
  }
}

function askGit(args: readonly string[], failure: string): string {
  const { status, stdout } = runGit(args);
  if (status !== 0) throw new UsageError(failure, "name a file, or REV:path with a revision that has been fetched");
  return stdout.toString().trim();
}

function runGit(args: readonly string[], input?: string) {
  const result = spawnSync("git", args, { input, maxBuffer: MOST_BYTES });
  if (!result.error) return result;
  const isLarge = (result.error as NodeJS.ErrnoException).code === "ENOBUFS";
  throw new UsageError(
    isLarge ? "a file in that revision is too large to read" : `cannot run git: ${result.error.message}`,
  );
}
