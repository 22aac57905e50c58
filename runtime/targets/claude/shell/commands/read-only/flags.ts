import { isFlag, splitFlag, words } from "../words.js";
import type { Flags } from "./form.js";

/** What a flag's value has to match; null for a switch. */
type Kinds = ReadonlyMap<string, RegExp | null>;

const TEXT = /^(?!-)/;
const NUMBER = /^\d+$/;
const parsed = new Map<Flags, Kinds>();

/** The operands among `texts`; undefined if a flag is not listed, or its value does not fit. */
export function operandsOf(texts: readonly string[], flags: Flags): string[] | undefined {
  const kinds = kindsOf(flags);
  const operands: string[] = [];
  for (let at = 0; at < texts.length; at++) {
    const text = texts[at] ?? "";
    if (text === "--") {
      if (flags.end !== "never") return operands.concat(texts.slice(at + 1));
    } else if (!isFlag(text)) {
      if (flags.end === "operand") return texts.slice(at);
      operands.push(text);
    } else if (!flags.shorthand?.test(text)) {
      const taken = wordsTaken(text, texts[at + 1], kinds);
      if (taken === undefined) return undefined;
      at += taken;
    }
  }
  return operands;
}

/** How many words a flag takes after itself; undefined if it is not acceptable. */
function wordsTaken(text: string, next: string | undefined, kinds: Kinds): 0 | 1 | undefined {
  const [name, attached] = splitFlag(text);
  const kind = kinds.get(name);
  if (!kind) return attached === undefined && (kind === null || isCluster(name, kinds)) ? 0 : undefined;
  if (attached !== undefined) return kind.test(attached) ? 0 : undefined;
  return next !== undefined && !isFlag(next) && kind.test(next) ? 1 : undefined;
}

function isCluster(text: string, kinds: Kinds): boolean {
  return Array.from(text.slice(1)).every((letter) => kinds.get(`-${letter}`) === null);
}

function kindsOf(flags: Flags): Kinds {
  const kinds = parsed.get(flags) ?? parse(flags);
  parsed.set(flags, kinds);
  return kinds;
}

function parse({ switches, values, numbers, matching = {} }: Flags): Kinds {
  return new Map<string, RegExp | null>([
    ...words(switches).map((flag) => [flag, null] as const),
    ...words(values).map((flag) => [flag, TEXT] as const),
    ...words(numbers).map((flag) => [flag, NUMBER] as const),
    ...Object.entries(matching),
  ]);
}
