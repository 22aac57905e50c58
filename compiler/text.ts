import { escapeUnits } from "../grammar/quote.js";
import type { Rule } from "../runtime/call.js";
import { redactSecrets } from "../runtime/redact.js";

// Control characters can move a terminal's cursor, and the bidirectional ones reorder what a reviewer reads.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

/** A user's text as one line that is safe to show. */
export function printable(text: string): string {
  return text.replaceAll(UNPRINTABLE, (character) => SHORT_ESCAPES.get(character) ?? escapeUnits(character));
}

/** A rule or a call as a report shows it, which may end up in a CI log or a pull request. */
export function showable(text: string): string {
  return printable(redactSecrets(text));
}

/** JSON that is also safe to show: `JSON.stringify` leaves some control characters as they are. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replaceAll(UNPRINTABLE, (it) => (it === "\n" ? it : escapeUnits(it)));
}

export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

export function placeOf({ file, line, source }: Rule): string {
  return file === undefined ? source : line === undefined ? file : `${file}:${line}`;
}
