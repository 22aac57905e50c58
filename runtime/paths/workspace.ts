import type { Host } from "../host.js";
import { type PathStyle, pathStyle } from "./style.js";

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
  /** The starting directory and the additional ones, each as written and as resolved. */
  readonly directories: readonly string[];
  readonly style: PathStyle;

  constructor(
    places: Places,
    additionalDirectories: readonly string[],
    readonly host: Host,
  ) {
    this.style = pathStyle(places.platform ?? process.platform);
    const here = this.style.resolve("/", process.cwd());
    this.home = this.style.resolve(here, places.home);
    this.cwd = this.style.resolve(here, places.cwd);
    this.root = this.style.resolve(here, places.root);
    const written = [this.cwd, ...additionalDirectories.map((directory) => this.resolve(directory, this.root))];
    this.directories = [...new Set(written.flatMap((directory) => this.spellings(directory)))];
  }

  /** Expands a leading `~` and makes the path absolute, without touching the file system. */
  resolve(path: string, from: string): string {
    const fromHome = path === "~" || path.startsWith("~/");
    return this.style.resolve(from, fromHome ? this.home + path.slice(1) : path);
  }

  /** The path, then where it really leads if a symlink is on the way. */
  spellings(path: string): readonly string[] {
    const real = this.follow(path);
    return real === path ? [path] : [path, real];
  }

  contains(path: string): boolean {
    return this.directories.some((directory) => relativeTo(directory, path) !== undefined);
  }

  private follow(path: string): string {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      try {
        return this.style.resolve("/", this.host.realpath(this.style.toNative(path.slice(0, end)))) + path.slice(end);
      } catch {
        // A file that does not exist yet lands wherever its nearest existing parent leads.
      }
    }
    return path;
  }
}

/** The rest of `path` below `directory`: empty for the directory itself, undefined if it lies outside. */
export function relativeTo(directory: string, path: string): string | undefined {
  if (!path.startsWith(directory)) return undefined;
  if (directory === "/") return path.slice(1);
  if (path.length === directory.length) return "";
  return path[directory.length] === "/" ? path.slice(directory.length + 1) : undefined;
}
