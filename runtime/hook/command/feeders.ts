// Commands that run another with arguments of their own making.
import type { Field } from "../line/field.js";
import { TEXT, WORDS } from "../line/holes.js";
import type { Stdin } from "../line/reading.js";
import { likelyTexts } from "../line/world.js";
import { type Invocation, textsOf } from "./invocation.js";
import { code, type Launch } from "./launch.js";
import { findRoots, foundNames } from "./output.js";

export function findLaunches(invocation: Invocation): Launch[] {
  const roots = findRoots(invocation);
  const found = { text: roots.length === 1 ? `${roots[0]}/${TEXT}` : `./${TEXT}`, guesses: foundNames(invocation) };
  const launches: Launch[] = [];
  let words: Field[] | undefined;
  for (const arg of invocation.args) {
    if (words && (arg.text === ";" || (arg.text === "+" && words.at(-1)?.guesses))) words = undefined;
    else if (words) words.push(substitute(arg, "{}", found));
    else if (/^-(?:exec|ok)(?:dir)?$/.test(arg.text)) launches.push({ kind: "command", words: (words = []) });
  }
  return launches;
}

export function fdLaunches({ args }: Invocation): Launch[] {
  const at = args.findIndex(({ text }) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(text));
  const found = { text: `./${TEXT}` };
  return at < 0
    ? []
    : [{ kind: "command", words: [...args.slice(at + 1).map((arg) => substitute(arg, "{}", found)), found] }];
}

/** The words that `xargs` runs. */
export function withInput(command: readonly Field[], invocation: Invocation, stdin: Stdin | undefined): Field[] {
  const guesses = stdin?.guesses ?? stdin?.text?.split(/\s+/);
  const replace = invocation.option("-I") ?? invocation.option("-i");
  if (!replace) return [...command, { text: WORDS, guesses }];
  return command.map((word) => substitute(word, replace.value?.text || "{}", { text: TEXT, guesses }));
}

/** GNU parallel runs its command, or with none each input, through a shell. */
export function parallelLaunches(command: readonly Field[], stdin: Stdin | undefined): Launch[] {
  const end = command.findIndex(({ text }) => text.startsWith(":::"));
  const inputs = end < 0 ? [] : command.slice(end + 1);
  if (end === 0) return inputs.map(({ text }) => code(text));
  const text = textsOf(end < 0 ? command : command.slice(0, end)).join(" ");
  const args = end < 0 ? [{ text: WORDS, guesses: stdin?.guesses }] : inputs;
  return [{ ...code(text.includes("{}") ? text.replaceAll("{}", '"$@"') : `${text} "$@"`), args }];
}

function substitute(word: Field, mark: string, value: Field): Field {
  if (!word.text.includes(mark)) return word;
  const fill = (text: string) => word.text.split(mark).join(text);
  return { text: fill(value.text), guesses: likelyTexts(value).map(fill) };
}
