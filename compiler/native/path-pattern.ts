import picomatch from "picomatch/posix.js";
import type { Access } from "../../runtime/matcher.js";
import { foldCase } from "../../runtime/paths/case.js";
import type { PathRule } from "./path-rule.js";
import { type PathPattern, type PathSegment, type PathToken, split } from "./pattern.js";

const STAR: PathToken = { kind: "star" };
const TOKENS = /\*+|\?|\[(?:\\.|[^\\\]])*\]?|\\.|[^*?[\\/]+|./gs;
const CLOSED_CLASS = /^\[(?:\\.|[^\\\]])+\]$/s;

// picomatch is not gitignore unless told so.
const GITIGNORE_LIKE: picomatch.PicomatchOptions = {
  dot: true,
  posix: false,
  strictSlashes: true,
  nobrace: true,
  noextglob: true,
  literalBrackets: false,
  fastpaths: false,
};

/** Splits a gitignore pattern into segments. Undefined if it can match no path. */
export function readPathPattern(access: Access, { anchor, negated, gitignore }: PathRule): PathPattern | undefined {
  const pattern = withoutTrailingSpaces(gitignore);
  const directoryOnly = pattern.endsWith("/");
  const body = directoryOnly ? pattern.slice(0, -1) : pattern;
  const segments: PathSegment[] = body.includes("/") ? [] : ["**"];
  for (const pieces of split(body.replace(/^\//, "").match(TOKENS) ?? [], (piece) => piece === "/")) {
    const segment = readSegment(pieces);
    if (!segment) return undefined;
    if (segment !== "**" || segments.at(-1) !== "**") segments.push(segment);
  }
  if (segments.at(-1) === "**") segments.push([STAR]);
  return { kind: "path", access, anchor, segments, directoryOnly, negated };
}

function withoutTrailingSpaces(pattern: string): string {
  let end = pattern.length;
  while (pattern[end - 1] === " " && pattern[end - 2] !== "\\") end--;
  return pattern.slice(0, end);
}

function readSegment(pieces: readonly string[]): PathSegment | undefined {
  const text = pieces.join("");
  if (text === "" || text === "." || text === "..") return undefined;
  if (/^\*\*+$/.test(text)) return "**";
  const tokens: PathToken[] = [];
  for (const written of pieces) {
    const token = readToken(written);
    if (!token) return undefined;
    const last = tokens.at(-1);
    if (token.kind !== "text" || last?.kind !== "text") tokens.push(token);
    else tokens[tokens.length - 1] = { kind: "text", text: last.text + token.text };
  }
  return tokens;
}

function readToken(written: string): PathToken | undefined {
  // An unclosed class or a dangling backslash voids the pattern.
  if (written === "\\" || (written.startsWith("[") && !CLOSED_CLASS.test(written))) return undefined;
  if (written.startsWith("*")) return STAR;
  if (written === "?" || written.startsWith("[")) return readClass(written);
  return { kind: "text", text: foldCase(written.startsWith("\\") ? written.slice(1) : written) };
}

function readClass(written: string): PathToken | undefined {
  const regex = `(?!/)${picomatch.parse(written, GITIGNORE_LIKE).output}`;
  try {
    return { kind: "one", regex: new RegExp(regex).source };
  } catch {
    // A range that runs backwards, such as `[z-a]`.
    return undefined;
  }
}
