import { type PathStyle, relativeTo } from "./paths.js";

export interface DirectoryEntry {
  readonly name: string;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/** The file system, for absolute paths in the inner spelling. What is missing or unreadable is undefined. */
export interface Disk {
  readonly style: PathStyle;
  mayExist(path: string): boolean;
  realPath(path: string): string | undefined;
  names(directory: string): readonly string[] | undefined;
  entries(directory: string): readonly DirectoryEntry[] | undefined;
  text(path: string): string | undefined;
  /** Where `path` points, if it is itself a link. */
  target(path: string): string | undefined;
  /** Where a path really leads, whether or not the file exists yet. */
  follow(path: string): string;
  symlinkAliases(path: string): readonly string[];
  /** How an entry of a directory is spelled there. Patterns have lost their case, which the disk may not ignore. */
  inOwnCase(directory: string, folded: string): string;
  /** The linked worktrees of the repository whose main checkout is `root`. */
  worktreesOf(root: string): readonly string[];
}

/** Linux opens no longer path. Past it, symlinks are not looked at, and nothing is approved. */
export const MAX_PATH_LENGTH = 4096;

/** Absolute paths, as the platform spells them. */
export interface Directories {
  /** Where the session started. */
  readonly cwd: string;
  readonly home: string;
  /** The project root. */
  readonly root: string;
  /** A worktree whose files are not those of a `root` around it. */
  readonly worktree?: string | undefined;
}

/** The directories of a session. Every path that it takes or gives, but for `resolve`'s, is absolute and normalised. */
export class Workspace {
  readonly cwd: string;
  readonly home: string;
  readonly root: string;
  /** `cwd` and `root` with their symlinks followed. */
  readonly realCwd: string;
  readonly realRoot: string;
  /** The working directories: the starting one and the additional ones, each as written and as resolved. */
  readonly directories: readonly string[];
  readonly style: PathStyle;
  readonly disk: Disk;
  /** Set only if it lies inside `root`. */
  readonly worktree: string | undefined;

  constructor({ cwd, home, root, worktree }: Directories, additional: readonly string[], disk: Disk) {
    this.style = disk.style;
    this.disk = disk;
    this.home = this.style.resolve("/", home);
    this.cwd = this.style.resolve("/", cwd);
    this.root = this.style.resolve("/", root);
    this.realCwd = this.disk.follow(this.cwd);
    this.realRoot = this.root === this.cwd ? this.realCwd : this.disk.follow(this.root);
    const inner = worktree && this.style.resolve("/", worktree);
    this.worktree = inner && this.relative(this.root, inner) ? inner : undefined;
    this.directories = [...new Set([this.cwd, this.realCwd, ...additional.flatMap((it) => this.added(it))])];
  }

  /** Expands a leading `~` and makes the path absolute, without touching the file system. */
  resolve(path: string, from: string): string {
    const isHome = (this.style.isWindows ? /^~(?:[\\/]|$)/ : /^~(?:\/|$)/).test(path);
    return this.style.resolve(from, isHome ? this.home + path.slice(1) : path);
  }

  /** The path, then where it really leads if a symlink is on the way. */
  symlinkAliases(path: string): readonly string[] {
    return path.length > MAX_PATH_LENGTH ? [path] : this.disk.symlinkAliases(path);
  }

  contains(path: string): boolean {
    return this.directories.some((directory) => this.relative(directory, path) !== undefined);
  }

  /** Whether the path is in a working directory, and leads to one. */
  isInside(path: string): boolean {
    return this.contains(path) && this.symlinkAliases(path).every((alias) => this.contains(alias));
  }

  /** Whether removing it takes the root, a top-level directory, home or a working directory. */
  isCritical(path: string): boolean {
    const holds = (directory: string) => this.relative(path, directory) !== undefined;
    return path.lastIndexOf("/") === 0 || holds(this.home) || this.directories.some(holds);
  }

  /** As `relativeTo`, but on Windows case does not count, and the files of `worktree` are not under the root. */
  relative(directory: string, path: string): string | undefined {
    const isRoot = this.worktree !== undefined && (directory === this.root || directory === this.realRoot);
    if (isRoot && this.relative(this.worktree, path) !== undefined) return undefined;
    if (!this.style.isWindows) return relativeTo(directory, path);
    const head = path.slice(0, directory.length);
    return head.toLowerCase() === directory.toLowerCase() ? relativeTo(head, path) : undefined;
  }

  /** An additional directory and its aliases. A network path is skipped, and so is a link out of the starting one. */
  added(directory: string): readonly string[] {
    const written = directory.trim();
    const path = this.resolve(written, this.root);
    const isSkipped = written.startsWith("//") || path.startsWith("//") || this.relative(this.cwd, path) !== undefined;
    return isSkipped ? [] : this.symlinkAliases(path);
  }
}
