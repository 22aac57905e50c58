// The one way to the machine. A front hands a host in: Node's own, or one that is held in memory.
import { type Directories, type Input, Workspace } from "./core/index.js";
import { type Host, HostDisk } from "./disk.js";
import { pathStyle } from "./path-style.js";

/** The files, folders and environment of a machine. Paths are absolute, and each function throws where Node's does. */
export interface SystemHost extends Host {
  /** A value of Node's `process.platform`. */
  readonly platform: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  cwd(): string;
  home(): string;
  temporaryDirectory(): string;
  /** The folder of this package, which holds the standard files. */
  packageDirectory(): string;
  exists(path: string): boolean;
  readdir(path: string): readonly string[];
  /** As other programs read a file: bytes that are not UTF-8 are replaced. */
  readFile(path: string): string;
  /** For a file that may be written back: it throws if the file is not UTF-8, or is longer than `mostBytes`. */
  readExactly(path: string, mostBytes: number): string;
}

/** Where a session is, as a caller gives it. What is left out comes from the host. */
export interface PlaceOptions {
  /** Where the session started. */
  readonly cwd: string;
  readonly home?: string;
  /** The project root; defaults to `cwd`. */
  readonly root?: string;
  /** A worktree inside `root`, whose files the rules anchored at `root` do not cover. */
  readonly worktree?: string | undefined;
  readonly host?: Host;
  /** A value of `process.platform`, which is the default. With `win32`, paths are read as Windows paths. */
  readonly platform?: string;
  /** The agent's environment, which `when env.NAME` tests. Defaults to `process.env`. */
  readonly env?: Input;
}

/** A session's folders, all absolute, and the file system that they are in. */
export interface Places extends Directories {
  readonly host: Host;
  readonly platform: string;
  readonly env?: Input;
}

export function placesOn(system: SystemHost, options: PlaceOptions): Places {
  const { cwd, home = system.home(), root = cwd, host = system, platform = system.platform, worktree } = options;
  const style = pathStyle(platform);
  const absolute = (path: string) => style.resolve(style.resolve("/", system.cwd()), path);
  const directories = { cwd: absolute(cwd), home: absolute(home), root: absolute(root), platform };
  return { ...directories, worktree: worktree && absolute(worktree), host, env: options.env ?? system.env };
}

/** `additional` are the working directories besides the one that the session started in. */
export function workspaceAt(places: Places, additional: readonly string[] = []): Workspace {
  return new Workspace(places, additional, new HostDisk(places.host, pathStyle(places.platform)));
}

/** A Linux machine with these files, by absolute path, and no links. */
export function memoryHost(files: Readonly<Record<string, string>> = {}, cwd = "/home/user/project"): SystemHost {
  const texts = new Map(Object.entries(files));
  const namesIn = (directory: string) => {
    const prefix = directory.replace(/\/?$/, "/");
    const inside = [...texts.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(inside.map((path) => path.slice(prefix.length).replace(/\/.*/s, "")))];
  };
  const exists = (path: string) => texts.has(path) || namesIn(path).length > 0;
  const readFile = (path: string) => texts.get(path) ?? missing();
  return {
    platform: "linux",
    cwd: () => cwd,
    home: () => "/home/user",
    temporaryDirectory: () => "/tmp",
    packageDirectory: () => "/permc",
    env: {},
    exists,
    realpath: (path) => (exists(path) ? path : missing()),
    readdir: (path) => (exists(path) && !texts.has(path) ? namesIn(path) : missing()),
    readFile,
    readExactly: readFile,
  };
}

function missing(): never {
  throw Object.assign(new Error("ENOENT: no such file or directory"), { code: "ENOENT" });
}
