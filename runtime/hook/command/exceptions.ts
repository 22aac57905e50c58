// The `except` clause of a Bash rule. Whichever way it is read, the rule ends up the stricter.
import { words as listed } from "../../shell/commands/words.js";
import { programFor } from "../knowledge/index.js";
import { WORDS } from "../line/holes.js";
import { couldMatch, fromStars, matches } from "../line/wildcard.js";
import { hasWanted, splitAtOptions } from "./any-order.js";
import { type Certainty, MAYBE, NO, YES } from "./clauses.js";
import { type Invocation, textsOf } from "./invocation.js";
import type { Option } from "./parse.js";
import type { Whereabouts } from "./scripts.js";
import { spellingsOf } from "./spellings.js";

/** `build/*` does not mean `build/../src`. */
const PARENT = /(?:^|\/)\.\.(?:\/|$)/;

/** Whether an exception to an allow rule may hold. It is read as broadly as a deny rule. */
export function mayCover(exception: string, invocation: Invocation, where: Whereabouts): boolean {
  const spellings = spellingsOf(invocation, where);
  const couldBe = (pattern: string) =>
    [pattern, pattern.replace(/ \*$/, "")].map(fromStars).some((it) => spellings.some((text) => couldMatch(it, text)));
  if (couldBe(exception)) return true;
  const split = splitAtOptions(exception);
  return split !== undefined && couldBe(`${split.command} *`) && hasWanted(invocation, split, where.home) !== NO;
}

/** Whether an exception to a deny or ask holds. It is read narrowly: a `*` stays within one word, but for a last one that stands alone. */
export function isExcepted(invocation: Invocation, exceptions: readonly string[]): Certainty {
  const best = (patterns: readonly string[]) => {
    const forms = [textsOf(invocation.words), withoutGlobalOptions(invocation, patterns.at(-1) === "*")];
    return Math.max(...forms.map((words) => matchWords(patterns, words)));
  };
  return exceptions.reduce((most, exception) => Math.max(most, best(listed(exception))), NO);
}

/** An exact exception admits no switch, since `npm -g install` is `npm install -g`, unless it can stand nowhere else. */
function withoutGlobalOptions({ name, words, parse }: Invocation, isOpen: boolean): string[] {
  const { firstOperand = 1, options } = parse;
  const isNeutral = ({ global, value }: Option) =>
    global && (value ? !value.text.includes(WORDS) : isOpen || programFor(name)?.leading);
  const start = options.every((option) => option.at >= firstOperand || isNeutral(option)) ? firstOperand : 1;
  return [name, ...textsOf(words.slice(start))];
}

function matchWords(patterns: readonly string[], words: readonly string[]): Certainty {
  const isOpen = patterns.at(-1) === "*";
  const fixed = isOpen ? patterns.slice(0, -1) : patterns;
  let certainty = YES;
  for (const [at, pattern] of fixed.entries()) {
    const word = words[at];
    if (word?.includes(WORDS)) return MAYBE;
    // An option must not pass for a subcommand, nor its value for the next one.
    if (word === undefined || (pattern.startsWith("*") && word.startsWith("-"))) return NO;
    if (PARENT.test(word) && !PARENT.test(pattern)) return NO;
    const wildcard = fromStars(pattern);
    if (!couldMatch(wildcard, word)) return NO;
    if (!matches(wildcard, word)) certainty = MAYBE;
  }
  const rest = words.slice(fixed.length);
  return isOpen || rest.length === 0 ? certainty : rest.every((word) => word === WORDS) ? MAYBE : NO;
}
