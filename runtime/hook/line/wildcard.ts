import { NUMBER, TEXT, WORDS } from "./holes.js";

const STAR = null;
/** A star, one given character, or one character of a class. */
type Token = typeof STAR | string | RegExp;
type Wildcard = readonly Token[];

const CLASSES = new Map([
  ["alpha", "a-zA-Z"],
  ["alnum", "a-zA-Z\\d"],
  ["digit", "\\d"],
  ["lower", "a-z"],
  ["upper", "A-Z"],
  ["space", "\\s"],
]);
const ANY = /./su;

/** Literal texts with a star between each pair. */
export function fromLiterals(literals: readonly string[]): Wildcard {
  return literals.flatMap((literal, at) => (at === 0 ? Array.from(literal) : [STAR, ...Array.from(literal)]));
}

/** A rule's text, in which only `*` is special. */
export function fromStars(text: string): Wildcard {
  return fromLiterals(text.split("*"));
}

/** A shell pattern, with `?`, classes and backslashes. */
export function fromGlob(pattern: string): Wildcard {
  return (pattern.match(/\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\]){0,256}\]|\\.|./gsu) ?? []).map((token) => {
    if (token === "*") return STAR;
    if (token === "?") return ANY;
    return token.startsWith("[") && token.length > 2 ? readClass(token) : token.replace(/^\\(?=.)/s, "");
  });
}

function readClass(written: string): RegExp {
  const members = written
    .slice(1, -1)
    .replace(/^!/, "^")
    .replaceAll(/\[:(\w+):\]|\\(\w)|\\.|[[\]]/gs, (member, name?: string, letter?: string) =>
      name ? (CLASSES.get(name) ?? "\\s\\S") : (letter ?? `\\${member.at(-1)}`),
    );
  try {
    return new RegExp(`[${members}]`);
  } catch {
    // A range that runs backwards.
    return ANY;
  }
}

/** Whether the text matches whatever fills its holes. */
export function matches(pattern: Wildcard, text: string): boolean {
  return run(pattern, text, false);
}

/** Whether some filling of the text's holes makes it match. */
export function couldMatch(pattern: Wildcard, text: string): boolean {
  return run(pattern, text, true);
}

/** Tracks every position that the pattern can be at, so there is no backtracking. */
function run(pattern: Wildcard, text: string, fills: boolean): boolean {
  let positions = advance(pattern, [0], undefined);
  for (const character of text) {
    if (fills && (character === TEXT || character === WORDS || character === NUMBER)) {
      positions = advance(pattern, positions, character);
      continue;
    }
    const next: number[] = [];
    for (const at of positions) {
      const token = pattern[at];
      if (token === STAR) next.push(at);
      else if (typeof token === "string" ? token === character : token?.test(character)) next.push(at + 1);
    }
    if (next.length === 0) return false;
    positions = advance(pattern, next, undefined);
  }
  return positions.at(-1) === pattern.length;
}

/** Adds the positions past stars, and past the tokens that `hole` could supply. Positions are in order. */
function advance(pattern: Wildcard, positions: readonly number[], hole: string | undefined): number[] {
  const reached: number[] = [];
  for (let at of positions) {
    if (at <= (reached.at(-1) ?? -1)) continue;
    reached.push(at);
    while (at < pattern.length && isPassable(pattern[at], hole)) reached.push(++at);
  }
  return reached;
}

function isPassable(token: Token | undefined, hole: string | undefined): boolean {
  if (token === STAR || hole === WORDS) return true;
  if (hole === NUMBER) return typeof token !== "string" || /\d/.test(token);
  return hole === TEXT && token !== " ";
}
