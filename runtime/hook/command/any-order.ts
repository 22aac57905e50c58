// Whoever writes `rm -rf *` means `rm -fr` too, so the options that a pattern spells count in any order and place.
import { type Certainty, hasWords, NO } from "./clauses.js";
import { type Invocation, textsOf } from "./invocation.js";

/** What a command's arguments must hold. */
export interface Wanted {
  /** One word of each list. */
  readonly with?: readonly (readonly string[])[];
  /** For a pattern with no star, which admits nothing more: how many words and short options it has. */
  readonly size?: number;
}

/** The words before a pattern's first option, and the rest as `with` lists. Undefined where order is all there is. */
export function splitAtOptions(pattern: string): (Wanted & { readonly command: string }) | undefined {
  const words = pattern.split(" ").filter((word) => word !== "*");
  const first = words.findIndex((word) => word.startsWith("-"));
  const command = words.slice(0, first).join(" ");
  if (first < 1 || command.includes("*") || /["'|;&<>]| - | -- (?!\*$)/.test(pattern)) return undefined;
  const lists = words.slice(first).map((word) => [word]);
  return { command, with: lists, ...(!pattern.includes("*") && { size: sizeOf(words) }) };
}

export function hasWanted(invocation: Invocation, { with: lists = [], size }: Wanted, home: string): Certainty {
  const fits = size === undefined || sizesOf(invocation).includes(size);
  return fits ? hasWords(invocation, lists, home) : NO;
}

/** With the command's global options, and without them. */
function sizesOf({ words, parse: { options, firstOperand = 0 } }: Invocation): number[] {
  const global = options.filter(({ global, value, at }) => global && (value ?? at < firstOperand));
  const left = new Set(global.flatMap(({ at, value }) => [words[at], value]));
  return [words, words.filter((word) => !left.has(word))].map((fields) => sizeOf(textsOf(fields)));
}

function sizeOf(words: readonly string[]): number {
  return words.reduce((size, word) => size + (/^-[a-z]+$/i.test(word) ? word.length - 1 : word === "--" ? 0 : 1), 0);
}
