// What the hook cannot know stays in a word as a hole: one Unicode noncharacter that stands for the missing text.
// The same character in a command's own text is read as a hole too, which only makes the hook more careful.

/** Any text within one word, as from `"$X"`. */
export const TEXT = "\ufdd0";
/** Any text, which may also split into more words or none, as from `$X`. */
export const WORDS = "\ufdd1";
/** Digits, as from `$?`. */
export const NUMBER = "\ufdd2";

const HOLES = /[\ufdd0-\ufdd2]/g;

export function hasHole(text: string): boolean {
  return text.search(HOLES) >= 0;
}

/** Whether more than a number is missing. */
export function isUnknown(text: string): boolean {
  return text.includes(TEXT) || text.includes(WORDS);
}

export function isNumeric(text: string): boolean {
  return /^-?[\d\ufdd2]+$/.test(text);
}

export function fillHoles(text: string, filler: string): string {
  return text.replaceAll(HOLES, filler);
}

/** Whether the last segment of a path is known, as in `"$BIN/git"`. */
export function hasKnownName(path: string): boolean {
  return !path.includes(WORDS) && !hasHole(path.slice(path.lastIndexOf("/") + 1));
}
