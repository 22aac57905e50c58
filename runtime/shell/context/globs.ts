// The shell's own patterns, and the files that they match.
import { baseName, hasHole, matchesName, type PathToken } from "../../core/index.js";
import type { Reader } from "./frame.js";

const CLASSES = new Map([
  ["alpha", "a-zA-Z"],
  ["alnum", "a-zA-Z\\d"],
  ["digit", "\\d"],
  ["lower", "a-z"],
  ["upper", "A-Z"],
  ["space", "\\s"],
]);
const ANY: PathToken = { kind: "one", regex: "." };

export function isGlob(pattern: string): boolean {
  const unescaped = pattern.replaceAll(/\\./gs, "");
  const open = unescaped.indexOf("[");
  return /[*?]/.test(unescaped) || (open >= 0 && unescaped.includes("]", open + 2));
}

/** Reads a pattern with `*`, `?`, classes and backslashes. */
export function readShellGlob(pattern: string): PathToken[] {
  return (pattern.match(/\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\]){0,256}\]|\\.|./gsu) ?? []).map((token) => {
    if (token === "*") return { kind: "star" };
    if (token === "?") return ANY;
    return token.startsWith("[") && token.length > 2
      ? readClass(token)
      : { kind: "text", text: token.replace(/^\\(?=.)/s, "") };
  });
}

function readClass(written: string): PathToken {
  const members = written
    .slice(1, -1)
    .replace(/^!/, "^")
    .replaceAll(/\[:(\w+):\]|\\(\w)|\\.|[[\]]/gs, (member, name?: string, letter?: string) =>
      name ? (CLASSES.get(name) ?? "\\s\\S") : (letter ?? `\\${member.at(-1)}`),
    );
  try {
    return { kind: "one", regex: new RegExp(`[${members}]`).source, exactCase: true };
  } catch {
    // A range that runs backwards.
    return ANY;
  }
}

type GlobReader = Pick<Reader, "workspace" | "spend">;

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
  const endsInGlob = isGlob(baseName(pattern));
  return endsInGlob ? paths : paths.filter((path) => reader.workspace.disk.realPath(absolute(path)) !== undefined);
}

function namesIn(directory: string, segment: string, reader: GlobReader, dotfiles: boolean): string[] {
  if (!isGlob(segment)) return [segment.replaceAll(/\\(.)/gs, "$1")];
  const names = reader.workspace.disk.names(directory) ?? [];
  reader.spend(1 + names.length);
  const tokens = readShellGlob(segment);
  const hidesDotfiles = !dotfiles && !/^\\?\./.test(segment);
  // Before bash 5.2, `.*` also matches the parent directory.
  const all = segment.startsWith(".") && names.length > 0 ? ["..", ...names] : names;
  return all.filter((name) => !(hidesDotfiles && name.startsWith(".")) && matchesName(tokens, name)).sort();
}
