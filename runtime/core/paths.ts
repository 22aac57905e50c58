// Paths as text. Inside the runtime every path has the POSIX spelling: `C:\a` is `/c/a`, as in Git Bash.

/** How a platform spells paths. */
export interface PathStyle {
  readonly isWindows: boolean;
  /** Makes `path` absolute and normal. `path` is as a user wrote it; `from` and the result are in the inner spelling. */
  resolve(from: string, path: string): string;
  /** The spelling that the file system takes. */
  toNative(path: string): string;
}

/** An empty, `.` or `..` segment. */
const ABNORMAL = /\/\.{0,2}(?:\/|$)/;

export function resolvePath(from: string, path: string): string {
  const joined = path.startsWith("/") ? path : `${from}/${path}`;
  if (!ABNORMAL.test(joined)) return joined;
  const names: string[] = [];
  for (const name of joined.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

/** The rest of `path` below `directory`: empty for the directory itself, undefined if it lies outside. */
export function relativeTo(directory: string, path: string): string | undefined {
  if (!path.startsWith(directory)) return undefined;
  // A path on a network share has a second slash to lose.
  if (directory === "/") return path.slice(path[1] === "/" ? 2 : 1);
  if (path.length === directory.length) return "";
  return path[directory.length] === "/" ? path.slice(directory.length + 1) : undefined;
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
