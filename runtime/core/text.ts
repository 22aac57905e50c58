// Text that is only partly known. What the shell fills in at run time stays in a word as a hole: one Unicode
// noncharacter. The same character in a command's own text is read as a hole too, which only makes us more careful.

/** Text that may have holes. */
export type Text = string;

/** Any text within one word, as from `"$X"`. */
export const TEXT = "\ufdd0";
/** Any text, which may also split into more words or none, as from `$X`. */
export const WORDS = "\ufdd1";
/** Digits, as from `$?`. */
export const NUMBER = "\ufdd2";
/** A word that is no option, such as a hash, a branch or a file that `find` found. */
export const NAME = "\ufdd3";
/** Not a hole, but text that no rule spells, so that only a star matches it. */
export const OTHER = "\ufdd4";

const HOLE = /[\ufdd0-\ufdd3]/;

export function hasHole(text: Text): boolean {
  return HOLE.test(text);
}

/** The text before its first hole, or after its last. */
export function knownPart(text: Text, fromEnd: boolean): string {
  return hasHole(text) ? (text.split(HOLE).at(fromEnd ? -1 : 0) ?? "") : text;
}

/** Whether more than a number is missing. */
export function isUnknown(text: Text): boolean {
  return /[\ufdd0\ufdd1\ufdd3]/.test(text);
}

/** The text in backticks for a message: on one line, not too long, and with `…` for each hole. */
export function show(text: Text): string {
  const short = text.length > 80 ? `${text.slice(0, 79)}…` : text;
  return `\`${short.replaceAll(/[\ufdd0-\ufdd4]/g, "…").replaceAll(/\s+/g, " ")}\``;
}

/** Where part of a call is not known, an answer may not be either. `Math.min` is "and", and `Math.max` is "or". */
export type Certainty = number;
export const NO = 0;
export const MAYBE = 1;
export const YES = 2;
