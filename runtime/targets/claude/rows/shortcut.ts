/*
 * Most patterns are a prefix, perhaps one wildcard and one more literal, and an ending. Those are matched here by plain
 * string search: a large policy's regexes would each be code of their own, and never be in the processor's cache.
 */

/** What may end a match: nothing, further words, further path segments, an entry of a directory, or anything. */
export const TAILS = ["none", "words", "segments", "entry", "any"] as const;
export type Tail = (typeof TAILS)[number];

/** What may stand between a prefix and a needle: any text, some text, or text within the bounds of a host or a path. */
export const GAPS = ["any", "some", "label", "segment", "segments", "path"] as const;
export type Gap = (typeof GAPS)[number];

const SPACE = 0x20;
const SLASH = 0x2f;

/** Whether the text from `at` on is such an ending. */
export function isTail(tail: Tail, text: string, at: number): boolean {
  if (tail === "any") return true;
  if (tail === "entry") return at < text.length && text.charCodeAt(at) !== SLASH;
  return at === text.length || (tail !== "none" && text.charCodeAt(at) === (tail === "words" ? SPACE : SLASH));
}

/** Whether the text from `start` on is such a gap, the needle, and such an ending. */
export function isGapNeedleTail(gap: Gap, needle: string, tail: Tail, text: string, start: number): boolean {
  const limit = reach(gap, text, start);
  let at = gap === "some" ? start + 1 : start;
  for (; (at = text.indexOf(needle, at)) >= 0 && at <= limit; at++) {
    const isAligned = gap !== "segments" || text.charCodeAt(at - 1) === SLASH;
    if (isAligned && isTail(tail, text, at + needle.length)) return true;
  }
  return false;
}

/** The furthest that a gap from `start` can end. */
function reach(gap: Gap, text: string, start: number): number {
  if (gap === "any" || gap === "some") return text.length;
  if (gap === "label") return Math.min(find(text, ".", start), find(text, ":", start));
  // A gap of several segments starts after a slash, and holds no empty one.
  return gap === "segment" ? find(text, "/", start) : find(text, "//", start - 1) + 1;
}

function find(text: string, part: string, from: number): number {
  const at = text.indexOf(part, from);
  return at < 0 ? text.length : at;
}
