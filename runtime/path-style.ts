// How each platform spells paths.
import { type PathStyle, resolvePath } from "./core/index.js";

/** A drive, or a share such as `//server/share`. `..` does not leave it. */
const VOLUME = /^(?:\/[a-z](?=\/|$)|\/\/[^/]+\/+[^/]+)/i;

function resolveWindows(from: string, written: string): string {
  const slashed = written.replaceAll("\\", "/");
  const path = slashed.replace(/^(?:\/\/[?.]\/)?([a-z]):/i, (_, drive: string) => `/${drive}/`);
  const home = VOLUME.exec(from)?.[0] ?? "";
  const own = VOLUME.exec(path)?.[0];
  // `C:x` starts from the current folder of that drive.
  const staysHere = /^[a-z]:(?!\/)/i.test(slashed) && own?.toLowerCase() === home;
  const volume = own === undefined ? home : own.length === 2 ? own.toLowerCase() : own;
  const rest = staysHere ? slashed.slice(2) : own === undefined ? path : `/${path.slice(own.length)}`;
  return (volume + resolvePath(from.slice(home.length) || "/", rest)).replace(/(?<=.)\/$/, "");
}

const POSIX: PathStyle = { isWindows: false, resolve: resolvePath, toNative: (path) => path };

const WINDOWS: PathStyle = {
  isWindows: true,
  resolve: resolveWindows,
  toNative: (path) =>
    path.replace(/^\/([a-z])(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`).replaceAll("/", "\\"),
};

export function pathStyle(platform: string): PathStyle {
  return platform === "win32" ? WINDOWS : POSIX;
}
