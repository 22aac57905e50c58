// The `with` clauses of a Bash rule, judged on a command's parsed arguments.
import { respellWord } from "../knowledge/respell.js";
import { IMPLIED_OPTIONS, WHOLE_OPTIONS } from "../knowledge/spellings.js";
import { words as listed } from "../../shell/commands/words.js";
import { hasHole, isUnknown, WORDS } from "../line/holes.js";
import { couldMatch, fromStars, matches } from "../line/wildcard.js";
import type { Invocation } from "./invocation.js";
import type { Option } from "./parse.js";

/** Where part of a command is not known, neither may the answer be. The order is that of `Math.min` and `Math.max`. */
export const NO = 0;
export const MAYBE = 1;
export const YES = 2;
export type Certainty = number;

/** Whether one word of each list is among the arguments. */
export function hasWords(invocation: Invocation, lists: readonly (readonly string[])[], home: string): Certainty {
  if (lists.length === 0) return YES;
  const given = argumentsOf(invocation, home);
  const best = (list: readonly string[]) => list.reduce((most, word) => Math.max(most, hasWord(given, word)), NO);
  return Math.min(...lists.map(best));
}

interface Given {
  /** Options in all their spellings, alone and with their values, and operands. */
  readonly words: readonly string[];
  /** The values of options, which are not options themselves whatever they look like. */
  readonly values: readonly string[];
  readonly abbreviates: boolean;
}

function argumentsOf({ parse, args, words }: Invocation, home: string): Given {
  const values = parse.options.flatMap(({ value }) => value ?? []);
  const isValue = new Set(values);
  const own = args.filter((arg) => !isValue.has(arg) || arg.text.includes(WORDS));
  const plain = own.flatMap(({ text, source }) => [
    text,
    source || text,
    text.replace(home, "~"),
    ...respellWord(parse.key, text).flatMap((it) => listed(it)),
  ]);
  const options = parse.options.flatMap((option) =>
    spellOption(option, option.known ? undefined : words[option.at + 1]?.text),
  );
  const written = [...plain, ...options];
  const implied = IMPLIED_OPTIONS.filter(
    ([key, shapes]) => key === parse.key && shapes.every((shape) => written.some((text) => shape.test(text))),
  );
  return {
    words: [...new Set([...written, ...implied.flatMap(([, , names]) => listed(names))])],
    values: values.map(({ text }) => text),
    abbreviates: parse.abbreviates,
  };
}

function spellOption({ names, value }: Option, next: string | undefined): string[] {
  const text = value?.text ?? (next?.startsWith("-") ? undefined : next);
  if (text === undefined) return [...names];
  const attached = (name: string) => (name.length === 2 && !hasHole(text) && value ? [name + text] : []);
  return names.flatMap((name) => [name, `${name}=${text}`, ...attached(name)]);
}

function hasWord(given: Given, word: string): Certainty {
  const wildcard = fromStars(word);
  const isOption = word.startsWith("-");
  const texts = isOption ? given.words : [...given.words, ...given.values];
  const isMatch = (text: string) => (word.includes("*") ? matches(wildcard, text) : text === word);
  if (texts.some((text) => isMatch(text) || (given.abbreviates && abbreviates(text, word)))) return YES;
  const byLetter = /^-[a-z]{2,4}$/i.test(word)
    ? Math.min(
        ...word
          .slice(1)
          .split("")
          .map((it) => hasWord(given, `-${it}`)),
      )
    : NO;
  const couldBe = (text: string) =>
    text.includes(WORDS) ||
    (hasHole(text) && couldMatch(wildcard, text)) ||
    (/^-\w$/.test(word) && isOpenCluster(text));
  return Math.max(byLetter, texts.some(couldBe) ? MAYBE : NO);
}

function abbreviates(text: string, word: string): boolean {
  return /^--[a-z]./.test(text) && word.startsWith(text) && !WHOLE_OPTIONS.test(text) && !word.includes("=");
}

/** `-u"$X"`, unless `-u` takes a value. */
function isOpenCluster(text: string): boolean {
  return /^-[a-z]*[^a-z=-]/i.test(text) && isUnknown(text.replace(/^-[a-z]*/i, "").charAt(0));
}
