import { posix, win32 } from "node:path";

/** How a platform spells paths. Inside the runtime every path has the POSIX spelling, as the client's rules do. */
export interface PathStyle {
  readonly isWindows: boolean;
  /** Makes `path` absolute and normal. `path` is as a user wrote it; `from` and the result are in the inner spelling. */
  resolve(from: string, path: string): string;
  /** As `resolve`, and a leading `~` is `home`. */
  expand(path: string, from: string, home: string): string;
  /** The spelling that the file system takes. */
  toNative(path: string): string;
}

/** An empty, `.` or `..` segment. */
const ABNORMAL = /\/\.{0,2}(?:\/|$)/;

function resolvePosix(from: string, path: string): string {
  const joined = path.startsWith("/") ? path : `${from}/${path}`;
  return ABNORMAL.test(joined) ? posix.resolve(joined) : joined;
}

/** `C:\a\b` is `/c/a/b`, as in Git Bash, and `\\server\share` is `//server/share`. */
function resolveWindows(from: string, path: string): string {
  return win32
    .resolve(toWindows(from), toWindows(path))
    .replace(/^(?:\\\\[?.]\\)?([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`)
    .replaceAll("\\", "/")
    .replace(/(?<=.)\/$/, "");
}

function toWindows(path: string): string {
  return path.replace(/^\/([a-z])(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`).replaceAll("/", "\\");
}

const POSIX: PathStyle = {
  isWindows: false,
  resolve: resolvePosix,
  expand: (path, from, home) => resolvePosix(from, path === "~" || path.startsWith("~/") ? home + path.slice(1) : path),
  toNative: (path) => path,
};

const WINDOWS: PathStyle = {
  isWindows: true,
  resolve: resolveWindows,
  expand: (path, from, home) => resolveWindows(from, /^~(?:[\\/]|$)/.test(path) ? home + path.slice(1) : path),
  toNative: toWindows,
};

export function pathStyle(platform: string): PathStyle {
  return platform === "win32" ? WINDOWS : POSIX;
}
