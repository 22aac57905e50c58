/* Path patterns as languages of absolute, lowercase paths. */
import { type Effect, foldCase, type PathPattern, type PathSegment, type PathToken } from "../../runtime/core/index.js";
import { allBut, ANYTHING, type CharacterSet, choice, END, one, plus, repeat, star, text } from "./languages/build.js";
import { continued, difference } from "./languages/combine.js";
import type { Language } from "./languages/language.js";
import type { DirectoryLayout } from "./layout.js";

const IN_NAME = allBut("/");
const NOT_DOT = allBut("/.");
const SLASH = text("/");
export const AND_BELOW = choice(END, text("/", ANYTHING));

/** Paths as the runtime sees them: no segment is empty, `.` or `..`. */
export const NORMAL_PATHS = normalSegment(repeat(normalSegment, END));

function normalSegment(next: Language): Language {
  const rest = star(IN_NAME, next);
  return text("/", choice(one(NOT_DOT, rest), text(".", one(NOT_DOT, rest)), text("..", one(IN_NAME, rest))));
}

export function insideLanguage({ directories }: DirectoryLayout): Language {
  return choice(...directories.map((directory) => text(spelled(directory), AND_BELOW)));
}

/** One language for each directory that the pattern starts from. `negations` are the `!` rules that follow it. */
export function pathLanguages(
  pattern: PathPattern,
  effect: Effect,
  layout: DirectoryLayout,
  negations: readonly PathPattern[] = [],
): Language[] {
  const below = relativeLanguage(pattern, negations);
  return startsOf(pattern, effect, layout).map((directory) => text(`${spelled(directory)}/`, below));
}

function spelled(directory: string): string {
  return directory === "/" ? "" : foldCase(directory);
}

function startsOf(
  { anchor }: PathPattern,
  effect: Effect,
  { home, root, directories }: DirectoryLayout,
): readonly string[] {
  if (anchor === "./" && effect !== "allow") return directories;
  return [anchor === "//" ? "/" : anchor === "~/" ? home : root];
}

/** As in gitignore, a negation cancels a match at its own level only, and a matched directory takes all below it. */
function relativeLanguage(pattern: PathPattern, negations: readonly PathPattern[]): Language {
  const plain = segments(pattern, pattern.directoryOnly ? text("/", ANYTHING) : AND_BELOW);
  if (negations.length === 0) return plain;
  const level = (next: Language, cancelling: readonly PathPattern[]) =>
    difference(
      [segments(pattern, next)],
      cancelling.map((negation) => segments(negation, next)),
    );
  const ofFiles = negations.filter(({ directoryOnly }) => !directoryOnly);
  const asFile = pattern.directoryOnly ? [] : [level(END, ofFiles)];
  return difference([plain, choice(continued(level(SLASH, negations)), ...asFile)]);
}

function segments({ segments: all }: PathPattern, next: Language): Language {
  return all.reduceRight(
    (rest, it, at) => segment(it, at === all.length - 1 || it === "**" ? rest : text("/", rest)),
    next,
  );
}

function segment(tokens: PathSegment, next: Language): Language {
  if (tokens === "**") return repeat((loop) => plus(IN_NAME, text("/", loop)), next);
  return tokens.every(({ kind }) => kind === "star") ? plus(IN_NAME, next) : tokens.reduceRight(token, next);
}

function token(next: Language, it: PathToken): Language {
  if (it.kind === "text") return text(it.text, next);
  return it.kind === "star" ? star(IN_NAME, next) : one(characterClass(it.regex), next);
}

/** Beyond ASCII, a class can change its answer only at a character that it spells. */
function characterClass(source: string): CharacterSet {
  const regex = new RegExp(source, "si");
  const spelt = (source.match(/[^ -~]/g) ?? []).flatMap((it) => [-1, 0, 1].map((by) => it.charCodeAt(0) + by));
  const tried = [...Array(128).keys(), ...spelt].map((code) => String.fromCharCode(code));
  const has = (character: string) => regex.test(character);
  const usual = has("\uffff");
  const mentions = tried.filter((it) => it === foldCase(it) && (it > "~" || has(it) !== usual));
  return { mentions: mentions.join(""), has };
}
