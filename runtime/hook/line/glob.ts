import type { Host } from "../../host.js";
import { hasHole } from "./holes.js";
import type { Reader } from "./reading.js";
import { fromGlob, matches } from "./wildcard.js";

export function isGlob(pattern: string): boolean {
  const unescaped = pattern.replaceAll(/\\./gs, "");
  const open = unescaped.indexOf("[");
  return /[*?]/.test(unescaped) || (open >= 0 && unescaped.includes("]", open + 2));
}

/** The files that a pattern matches, spelled as the shell would. `dotfiles` lets a wildcard match a leading dot. */
export function expandGlob(pattern: string, cwd: string, reader: GlobReader, dotfiles = false): string[] {
  if (hasHole(pattern) || (hasHole(cwd) && !pattern.startsWith("/"))) return [];
  const absolute = (path: string) => (path.startsWith("/") ? path : `${cwd}/${path}`);
  let paths = [""];
  for (const [at, segment] of pattern.split("/").entries()) {
    const parents = at === 0 ? paths : paths.map((path) => `${path}/`);
    paths = parents.flatMap((parent) =>
      namesIn(absolute(parent), segment, reader, dotfiles).map((name) => parent + name),
    );
  }
  const endsInGlob = isGlob(pattern.slice(pattern.lastIndexOf("/") + 1));
  return endsInGlob ? paths : paths.filter((path) => realPath(absolute(path), reader.workspace.host) !== undefined);
}

type GlobReader = Pick<Reader, "workspace" | "spend">;

function namesIn(directory: string, segment: string, reader: GlobReader, dotfiles: boolean): string[] {
  if (!isGlob(segment)) return [segment.replaceAll(/\\(.)/gs, "$1")];
  const names = entriesOf(directory, reader.workspace.host) ?? [];
  reader.spend(1 + names.length);
  const wildcard = fromGlob(segment);
  const hidesDotfiles = !dotfiles && !/^\\?\./.test(segment);
  // Before bash 5.2, `.*` also matches the parent directory.
  const all = segment.startsWith(".") && names.length > 0 ? ["..", ...names] : names;
  return all.filter((name) => !(hidesDotfiles && name.startsWith(".")) && matches(wildcard, name)).sort();
}

/** Undefined for what is not a readable directory. */
export function entriesOf(directory: string, host: Host): readonly string[] | undefined {
  try {
    return host.readdir?.(directory);
  } catch {
    return undefined;
  }
}

/** Undefined for what does not exist. */
export function realPath(path: string, host: Host): string | undefined {
  try {
    return host.exists?.(path) === false ? undefined : host.realpath(path);
  } catch {
    return undefined;
  }
}
