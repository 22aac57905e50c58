import type { Host } from "../host.js";
import { Links } from "./links.js";
import { type PathStyle, pathStyle } from "./style.js";

/** Linux opens no longer path. Past it, symlinks and negations are not looked at, and nothing is approved. */
export const MAX_PATH_LENGTH = 4096;

export interface Places {
  /** Where the session started. */
  readonly cwd: string;
  readonly home: string;
  /** The project root. */
  readonly root: string;
  /** A value of `process.platform`, which is the default. */
  readonly platform?: string;
}

/** The directories of a session. Every path that it takes or gives, but for `resolve`'s, is absolute and normalised. */
export class Workspace implements Places {
  readonly cwd: string;
  readonly home: string;
  readonly root: string;
  /** `cwd` and `root` with their symlinks followed, which is how the client knows them. */
  readonly realCwd: string;
  readonly realRoot: string;
  /** The starting directory and the additional ones, each as written and as resolved. */
  readonly directories: readonly string[];
  readonly style: PathStyle;
  readonly links: Links;

  constructor(
    places: Places,
    additionalDirectories: readonly string[],
    readonly host: Host,
  ) {
    this.style = pathStyle(places.platform ?? process.platform);
    this.links = new Links(host, this.style);
    const here = this.style.resolve("/", process.cwd());
    this.home = this.style.resolve(here, places.home);
    this.cwd = this.style.resolve(here, places.cwd);
    this.root = this.style.resolve(here, places.root);
    this.realCwd = this.links.follow(this.cwd);
    this.realRoot = this.root === this.cwd ? this.realCwd : this.links.follow(this.root);
    const added = additionalDirectories.flatMap((directory) => this.added(directory));
    this.directories = [...new Set([this.cwd, this.realCwd, ...added])];
  }

  /** Expands a leading `~` and makes the path absolute, without touching the file system. */
  resolve(path: string, from: string): string {
    return this.style.expand(path, from, this.home);
  }

  /** The path, then where it really leads if a symlink is on the way. */
  spellings(path: string): readonly string[] {
    return path.length > MAX_PATH_LENGTH ? [path] : this.links.spellings(path);
  }

  contains(path: string): boolean {
    return this.directories.some((directory) => this.relative(directory, path) !== undefined);
  }

  /** As `relativeTo`, but on Windows case does not count. */
  relative(directory: string, path: string): string | undefined {
    if (!this.style.isWindows) return relativeTo(directory, path);
    const head = path.slice(0, directory.length);
    return head.toLowerCase() === directory.toLowerCase() ? relativeTo(head, path) : undefined;
  }

  /**
   * The spellings of an additional directory. The client skips a network path, and a directory inside the starting one
   * even if it is a link that leads out.
   */
  added(directory: string): readonly string[] {
    const written = directory.trim();
    const path = this.resolve(written, this.root);
    const isSkipped = written.startsWith("//") || path.startsWith("//") || this.relative(this.cwd, path) !== undefined;
    return isSkipped ? [] : this.spellings(path);
  }
}

/** The rest of `path` below `directory`: empty for the directory itself, undefined if it lies outside. */
export function relativeTo(directory: string, path: string): string | undefined {
  if (!path.startsWith(directory)) return undefined;
  // A path on a network share has a second slash to lose.
  if (directory === "/") return path.slice(path[1] === "/" ? 2 : 1);
  if (path.length === directory.length) return "";
  return path[directory.length] === "/" ? path.slice(directory.length + 1) : undefined;
}
