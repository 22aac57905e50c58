// The patterns of rules, and how each kind matches. No match takes longer than the pattern's length times the text's.
import { type Certainty, hasHole, MAYBE, NAME, NO, NUMBER, type Text, WORDS, YES } from "./text.js";

/** Literal texts with a star, which stands for any text, between each pair. */
export interface Glob {
  readonly literals: readonly string[];
  /** It ends in ` *`, and also matches without those two characters. */
  readonly optionalTail?: true;
}

export type PathToken =
  | { readonly kind: "text"; readonly text: string }
  /** `?` or a `[…]` class: one character, matched by `regex`. */
  | { readonly kind: "one"; readonly regex: string; readonly exactCase?: true }
  | { readonly kind: "star" };

/** `**` stands for any number of whole segments, or none. */
export type PathSegment = "**" | readonly PathToken[];

/** Where a path pattern starts: the file system's root, home, the project root, or a working directory. */
export type Anchor = "//" | "~/" | "/" | "./";

export interface PathPattern {
  readonly kind: "path";
  readonly anchor: Anchor;
  /** In the case of `foldCase`. A match covers everything below it too. */
  readonly segments: readonly PathSegment[];
  readonly directoryOnly: boolean;
}

export interface HostPattern {
  readonly kind: "host";
  /** One or more labels of any text come before `labels`. */
  readonly subdomains: boolean;
  /** A star stays within its label. */
  readonly labels: readonly Glob[];
}

/** A command, or the name of a tool, a subagent or a skill, or any other text. */
export interface TextPattern {
  readonly kind: "text";
  readonly glob: Glob;
}

export type Pattern = TextPattern | PathPattern | HostPattern;

export function readGlob(text: string): Glob {
  return { literals: text.split(/\*+/) };
}

/** The plain globs, with no optional tail, that together match what `glob` does. */
export function alternatives({ literals, optionalTail }: Glob): (readonly string[])[] {
  if (!optionalTail) return [literals];
  return [literals, [...literals.slice(0, -2), (literals.at(-2) ?? "").slice(0, -1)]];
}

/** Whether the text matches whatever fills its holes. The leftmost place for an inner literal is as good as any. */
export function matchesGlob(glob: Glob, text: Text): boolean {
  return alternatives(glob).some((literals) => {
    const [first = "", last = ""] = [literals[0], literals.at(-1)];
    if (literals.length === 1) return text === first;
    let at = text.startsWith(first) ? first.length : -1;
    for (const literal of literals.slice(1, -1)) {
      const found = at < 0 ? -1 : text.indexOf(literal, at);
      at = found < 0 ? -1 : found + literal.length;
    }
    return at >= 0 && text.length - last.length >= at && text.endsWith(last);
  });
}

/** `MAYBE` if only some filling of the text's holes makes it match. */
export function matchGlob(glob: Glob, text: Text): Certainty {
  if (matchesGlob(glob, text)) return YES;
  return hasHole(text) && alternatives(glob).some((literals) => couldMatch(literals, text)) ? MAYBE : NO;
}

/** Tracks every place that the pattern can be at. A star is the token `undefined`. */
function couldMatch(literals: readonly string[], text: Text): boolean {
  const tokens = literals.flatMap((literal, at) => (at === 0 ? literal.split("") : [undefined, ...literal.split("")]));
  const supplies = (hole: string, at: number) => {
    const token = tokens[at];
    if (token === undefined || hole === WORDS) return true;
    if (hole === NUMBER) return /\d/.test(token);
    return hole !== "" && token !== " " && !(hole === NAME && /[-+:]/.test(token) && !/\w/.test(tokens[at - 1] ?? ""));
  };
  const advance = (places: readonly number[], hole: string) => {
    const reached: number[] = [];
    for (let at of places) {
      if (at <= (reached.at(-1) ?? -1)) continue;
      reached.push(at);
      while (at < tokens.length && supplies(hole, at)) reached.push(++at);
    }
    return reached;
  };
  let places = advance([0], "");
  for (let index = 0; index < text.length && places.length > 0; index++) {
    const character = text.charAt(index);
    const step = (at: number) => (tokens[at] === character ? [at + 1] : at < tokens.length && !tokens[at] ? [at] : []);
    places = hasHole(character) ? advance(places, character) : advance(places.flatMap(step), "");
  }
  return places.at(-1) === tokens.length;
}

export function matchHost({ subdomains, labels }: HostPattern, host: Text): Certainty {
  const given = host.split(".");
  const extra = given.length - labels.length;
  const fits = subdomains ? extra > 0 : extra === 0;
  if (fits && labels.every((label, at) => matchesGlob(label, given[extra + at] ?? ""))) return YES;
  const written = [...(subdomains ? ["*"] : []), ...labels.map(({ literals }) => literals.join("*"))].join(".");
  return hasHole(host) ? Math.min(MAYBE, matchGlob(readGlob(written), host)) : NO;
}

/** Whether the pattern matches the path with these segments, which start at its anchor, or a folder above it. */
export function matchesPath({ segments, directoryOnly }: PathPattern, names: readonly string[]): boolean {
  const length = names.length - (directoryOnly ? 1 : 0);
  const width = (segment: PathSegment, at: number) =>
    segment !== "**" && matchesName(segment, names[at] ?? "") ? 1 : 0;
  return matchesSequence([...segments, "**" as const], length, (it) => it === "**", width);
}

/** Whether one segment of a pattern matches one name. */
export function matchesName(tokens: readonly PathToken[], name: string): boolean {
  const width = (token: PathToken, at: number) => {
    if (token.kind === "text") return name.startsWith(token.text, at) ? token.text.length : 0;
    return token.kind === "one" && new RegExp(token.regex, token.exactCase ? "s" : "si").test(name.charAt(at)) ? 1 : 0;
  };
  return matchesSequence(tokens, name.length, ({ kind }) => kind === "star", width);
}

/** Matches items against `length` places. `width` is how many an item takes there, or 0. Only the last star backs up. */
function matchesSequence<T>(
  items: readonly T[],
  length: number,
  isStar: (item: T) => boolean,
  width: (item: T, at: number) => number,
): boolean {
  let [next, at, star, resume] = [0, 0, -1, 0];
  while (at < length) {
    const item = items[next];
    const taken = item === undefined || isStar(item) ? 0 : width(item, at);
    if (item !== undefined && isStar(item)) [star, resume] = [next++, at];
    else if (taken > 0) [next, at] = [next + 1, at + taken];
    else if (star < 0) return false;
    else [next, at] = [star + 1, ++resume];
  }
  return items.slice(next).every(isStar);
}

const BEYOND_ASCII = /[\x80-\uffff]/;

/**
 * Gives one spelling to the texts that a regex with the `i` flag takes to be equal, which is how path rules ignore case.
 * `toLowerCase` differs beyond ASCII: it keeps `ς` apart from `σ`, and makes the kelvin sign a `k`.
 */
export function foldCase(text: string): string {
  return BEYOND_ASCII.test(text) ? text.replaceAll(/[A-Z\x80-\uffff]/g, foldUnit) : text.toLowerCase();
}

function foldUnit(unit: string): string {
  const upper = unit.toUpperCase();
  if (upper.length > 1 || BEYOND_ASCII.test(upper) !== BEYOND_ASCII.test(unit)) return unit;
  const lower = upper.toLowerCase();
  return lower.toUpperCase() === upper ? lower : upper;
}
