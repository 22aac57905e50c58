import { posix, win32 } from "node:path";

/** How a platform spells paths. Inside the runtime every path has the POSIX spelling, as the client's rules do. */
export interface PathStyle {
  readonly isWindows: boolean;
  /** Makes `path` absolute and normal. `path` is as a user wrote it; `from` and the result are in the inner spelling. */
  resolve(from: string, path: string): string;
  /** The spelling that the file system takes. */
  toNative(path: string): string;
}

/** An empty, `.` or `..` segment. */
const ABNORMAL = /\/\.{0,2}(?:\/|$)/;

const POSIX: PathStyle = {
  isWindows: false,
  resolve(from, path) {
    const joined = path.startsWith("/") ? path : `${from}/${path}`;
    return ABNORMAL.test(joined) ? posix.resolve(joined) : joined;
  },
  toNative: (path) => path,
};

/** `C:\a\b` is `/c/a/b`, as in Git Bash, and `\\server\share` is `//server/share`. */
const WINDOWS: PathStyle = {
  isWindows: true,
  resolve: (from, path) =>
    win32
      .resolve(toWindows(from), toWindows(path))
      .replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`)
      .replaceAll("\\", "/")
      .replace(/(?<=.)\/$/, ""),
  toNative: toWindows,
};

function toWindows(path: string): string {
  return path.replace(/^\/([a-z])(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`).replaceAll("/", "\\");
}

export function pathStyle(platform: string): PathStyle {
  return platform === "win32" ? WINDOWS : POSIX;
}
