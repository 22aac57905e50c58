// Text to typed patterns, where a policy and a target's own rules use the same syntax. `core/pattern.ts` matches them.
import { domainToASCII } from "node:url";
import picomatch from "picomatch/posix.js";
import {
  type Anchor,
  foldCase,
  type Glob,
  type HostPattern,
  type PathPattern,
  type PathSegment,
  type PathToken,
  readGlob,
} from "./core/index.js";

const FORMER_NAMES = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
  ["ListPeers", "ListAgents"],
]);

/** Some tools' former names still work, in rules and in calls. */
export function currentName(tool: string): string {
  return FORMER_NAMES.get(tool) ?? tool;
}

/** Whether a name is that of a whole MCP server. */
export function isServer(name: string): boolean {
  return name.startsWith("mcp__") && !name.includes("__", "mcp__".length) && !name.includes("*");
}

/** A server's name stands for all of its tools. */
export function parseToolName(name: string): Glob {
  return readGlob(isServer(name) ? `${name}__*` : currentName(name));
}

/** Lowercase, and without trailing dots. */
export function plainHost(host: string): string {
  let end = host.length;
  while (host[end - 1] === ".") end--;
  return host.slice(0, end).toLowerCase();
}

/** A host pattern as a URL would have it. Labels without a star become Punycode. */
export function asciiDomain(written: string): string {
  const encode = (label: string) =>
    !label.includes("*") && /[\x80-\uffff]/.test(label) ? domainToASCII(label) : label;
  return plainHost(written).split(".").map(encode).join(".");
}

export function parseHost(written: string): HostPattern {
  if (written === "*") return { kind: "host", subdomains: true, labels: [] };
  const domain = asciiDomain(written);
  const subdomains = domain.startsWith("*.");
  return { kind: "host", subdomains, labels: (subdomains ? domain.slice(2) : domain).split(".").map(readGlob) };
}

export function printHost({ subdomains, labels }: HostPattern): string {
  const names = labels.map(({ literals }) => literals.join("*"));
  // A first label that is one star would be read as any number of labels.
  return subdomains ? ["*", ...names].join(".") : names.join(".").replace(/^\*(?=\.|$)/, "**");
}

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
export function parseGitignore(anchor: Anchor, gitignore: string): PathPattern | undefined {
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
  return { kind: "path", anchor, segments, directoryOnly };
}

function withoutTrailingSpaces(pattern: string): string {
  let end = pattern.length;
  while (pattern[end - 1] === " " && pattern[end - 2] !== "\\") end--;
  return pattern.slice(0, end);
}

function readSegment(pieces: readonly string[]): PathSegment | undefined {
  const text = pieces.join("");
  if (text === "" || text === "." || text === "..") return undefined;
  if (text === "**") return "**";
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
  const regex = `(?!/)${picomatch.parse(written.replace(/^\[!/, "[^"), GITIGNORE_LIKE).output}`;
  try {
    return { kind: "one", regex: new RegExp(regex).source };
  } catch {
    // A range that runs backwards, such as `[z-a]`.
    return undefined;
  }
}

/** The runs of `items` between separators. */
export function split<T>(items: readonly T[], isSeparator: (item: T) => boolean): T[][] {
  const runs: T[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) runs.push([]);
    else runs.at(-1)?.push(item);
  }
  return runs;
}
