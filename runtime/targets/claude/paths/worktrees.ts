// Git's checkouts, and where a policy's `./` rules start in a session that has moved between them.
import nodePath from "node:path";
import type { Host } from "../../../disk.js";

export interface Checkout {
  /** The top folder of the working tree. */
  readonly root: string;
  /** The top folder of the repository's main checkout, which is `root` unless this is a linked worktree. */
  readonly main: string;
}

/** One folder at which to anchor a policy. It is a part of `EngineOptions`. */
export interface Anchoring {
  readonly cwd: string;
  readonly root: string;
  readonly worktree?: string | undefined;
}

type Reader = { readFile?(path: string): string | undefined; exists?(path: string): boolean };

/** The checkouts that hold a directory, innermost first. It reads git's own files, since to start git is slow. */
export function checkoutsOf(directory: string, reader: Reader, paths = nodePath): Checkout[] {
  const read = (...parts: string[]) => {
    try {
      // A read that fails is slow.
      const path = paths.resolve(...parts);
      return reader.exists?.(path) === false ? undefined : reader.readFile?.(path)?.trim();
    } catch {
      return undefined;
    }
  };
  const parent = paths.dirname(directory);
  const outer = parent === directory ? [] : checkoutsOf(parent, reader, paths);
  if (reader.exists?.(paths.join(directory, ".git")) === false) return outer;
  const isPlain = read(directory, ".git", "HEAD") !== undefined;
  const gitDirectory = isPlain ? ".git" : /^gitdir: (.*)/.exec(read(directory, ".git") ?? "")?.[1];
  if (gitDirectory === undefined || (!isPlain && read(directory, gitDirectory, "HEAD") === undefined)) return outer;
  const common = paths.resolve(directory, gitDirectory, read(directory, gitDirectory, "commondir") ?? ".");
  // A submodule or a bare repository keeps its files under another name, with no checkout around them.
  return [{ root: directory, main: paths.basename(common) === ".git" ? paths.dirname(common) : directory }, ...outer];
}

/**
 * Where to anchor the policy of the folder `project`, in a session that began in `start` and whose shell is in `cwd`.
 * The first is where Claude Code anchors its own rules: `start`, or the worktree that the session has entered. The
 * others are the project and its copy in that worktree, whose files the policy's deny and ask rules still mean.
 */
export function anchoringsOf(project: string, start: string, cwd: string, host: Host): [Anchoring, ...Anchoring[]] {
  const [home] = checkoutsOf(project, host);
  const worktree = cwd === home?.root ? undefined : worktreeAround(cwd, home ?? { root: project, main: project }, host);
  const current = worktree === undefined || isWithin(worktree, start) ? start : worktree;
  const copy = worktree && nodePath.join(worktree, nodePath.relative(home?.root ?? project, project));
  const others = [...new Set([copy ?? project, project, start])].filter((root) => root !== current);
  return [{ cwd: current, root: current }, ...others.map((root) => ({ cwd: current, root, worktree }))];
}

/** The other checkout of the project's repository that holds `cwd`. Claude Code's own need not be made by git. */
function worktreeAround(cwd: string, { root, main }: Checkout, host: Host): string | undefined {
  const folder = nodePath.join(main, ".claude", "worktrees");
  const [name] = isWithin(folder, cwd) ? nodePath.relative(folder, cwd).split(nodePath.sep) : [];
  const linked = checkoutsOf(cwd, host).find((checkout) => checkout.main === main && checkout.root !== main);
  const found = linked?.root ?? (name ? nodePath.join(folder, name) : undefined);
  return found === root ? undefined : found;
}

export function isWithin(directory: string, path: string): boolean {
  const relative = nodePath.relative(directory, path);
  return relative.split(nodePath.sep)[0] !== ".." && !nodePath.isAbsolute(relative);
}
