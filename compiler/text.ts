import { escapeUnits } from "../grammar/quote.js";
import type { Rule } from "../runtime/core/index.js";
import { redactJson, redactSecrets } from "../runtime/redact.js";

// Control characters can move a terminal's cursor, and the bidirectional ones reorder what a reviewer reads.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

/** A user's text as one line that is safe to show, in a CI log or a pull request too: secrets are masked. */
export function printable(text: string): string {
  return escapeControls(redactSecrets(text));
}

export function escapeControls(text: string): string {
  return text.replaceAll(UNPRINTABLE, (character) => SHORT_ESCAPES.get(character) ?? escapeUnits(character));
}

/** JSON that is safe to show in the same way. */
export function printableJson(value: unknown, indent?: number): string {
  return exactJson(redactJson(value), indent);
}

/** JSON with nothing masked. It escapes the control characters that `JSON.stringify` leaves as they are. */
export function exactJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replaceAll(UNPRINTABLE, (it) => (it === "\n" ? it : escapeUnits(it)));
}

/** Secrets are masked before the cut, since half a secret no longer looks like one. */
export function truncate(text: string, length: number): string {
  const masked = redactSecrets(text);
  return masked.length > length ? `${masked.slice(0, length - 1)}…` : masked;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

export function placeOf({ file, line, source }: Rule): string {
  return file === undefined ? source : line === undefined ? file : `${file}:${line}`;
}

/** A policy's list of these literals, or the one literal alone. */
export function listOf(literals: readonly string[]): string {
  return literals.length === 1 ? literals.join("") : `[${literals.join(", ")}]`;
}
