import { lastSegment } from "../../shell/commands/words.js";
import { programFor } from "../knowledge/index.js";
import { hasOtherWords, respell, respellWord } from "../knowledge/respell.js";
import { IMPLIED_COMMANDS } from "../knowledge/spellings.js";
import type { Field } from "../line/field.js";
import { hasHole, WORDS } from "../line/holes.js";
import type { Invocation } from "./invocation.js";
import type { Parse } from "./parse.js";
import { scriptSpellings, type Whereabouts } from "./scripts.js";

/** Text that no rule spells. It stands for a space inside a word, or for options that were left out. */
const OTHER = "\ufdd3";

const MOST_RESPELLED = 16;

/** The texts that a rule's pattern is tried on: each is a way to write what the command does. */
export function spellingsOf(invocation: Invocation, where: Whereabouts): string[] {
  const { words, name, parse } = invocation;
  const texts = new Set<string>();
  const asWritten = words.flatMap(({ source, text }) => (source === "" ? [] : [source ?? text])).join(" ");
  if (!hasHole(asWritten)) texts.add(asWritten);
  for (const form of formsOf(invocation, where)) for (const fields of variants(form, parse)) texts.add(join(fields));
  const found = [...texts];
  const path = words[0]?.text ?? name;
  for (const text of found) {
    if (text.includes(where.home)) texts.add(text.replaceAll(` ${where.home}`, " ~"));
    if (path !== name && text.startsWith(`${name} `)) texts.add(path + text.slice(name.length));
  }
  return [...texts, ...respell(name, found)];
}

function formsOf(invocation: Invocation, where: Whereabouts): (readonly Field[])[] {
  const { words, args, name, parse, parses } = invocation;
  const names = [lastSegment(words[0]?.text ?? ""), name].filter((text) => text !== words[0]?.text);
  // An unquoted variable in a global option may bring a subcommand with it.
  const spills = parse.options.some(({ at, value }) => isLeading(at, parse) && value?.text.includes(WORDS));
  return [
    words,
    ...names.map((text) => [{ text }, ...args]),
    ...(spills ? [[{ text: name }, { text: WORDS }, { text: OTHER }]] : []),
    ...parses.flatMap((reading) => [withoutLeadingOptions(invocation, reading), ...withoutOptions(reading)]),
    ...impliedCommands(invocation),
    ...scriptSpellings(invocation, where),
  ];
}

/** As it is, without the words that may be nothing or mean nothing, and with each word that has others replaced. */
function variants(fields: readonly Field[], { key }: Parse): (readonly Field[])[] {
  const needed = fields.filter(({ text }) => text !== WORDS && text !== "--");
  const forms = needed.length < fields.length ? [fields, needed] : [fields];
  if (!hasOtherWords(key)) return forms;
  const replaced = (field: Field, at: number) => respellWord(key, field.text).map((text) => fields.with(at, { text }));
  return [...forms, ...fields.slice(0, MOST_RESPELLED).flatMap(replaced)];
}

/** `yarn deploy` is `yarn run deploy` and the other way round, and some options turn one command into another. */
function impliedCommands(invocation: Invocation): Field[][] {
  const { name, parse } = invocation;
  const { implies } = programFor(name) ?? {};
  const start = [parse.key, ...parse.operands.map(({ text }) => text), ""].join(" ");
  const others = IMPLIED_COMMANDS.filter(([key, option]) => start.startsWith(`${key} `) && invocation.option(option));
  const script = parse.command[0]?.text === implies ? parse.command.slice(1) : parse.command;
  const runsScript = implies !== undefined && script.length > 0 && [name, `${name} ${implies}`].includes(parse.key);
  return [
    ...others.map(([, , text]) => [{ text }, { text: OTHER }]),
    ...(runsScript ? [name, `${name} ${implies}`].map((text) => [{ text }, ...script]) : []),
  ];
}

/** What is quoted beside a hole stays one word, so that a message cannot pass for arguments. */
function join(fields: readonly Field[]): string {
  return fields.map(({ text }) => (hasHole(text) ? text.replaceAll(" ", OTHER) : text)).join(" ");
}

function isLeading(at: number, { firstOperand = 0 }: Parse): boolean {
  return at < firstOperand;
}

function withoutLeadingOptions({ name, words }: Invocation, { firstOperand = 1 }: Parse): Field[] {
  return [{ text: name }, ...words.slice(firstOperand)];
}

/** Only a pattern that ends in a star matches these, since an exact one says that there are no options. */
function withoutOptions({ key, operands, command, options, program }: Parse): Field[][] {
  const spell = (rest: readonly Field[]) => [{ text: key }, ...rest, { text: OTHER }];
  const tasks = program.tasks ? operands.slice(1).filter(({ text }) => !hasHole(text)) : [];
  return [
    ...(options.length > 0 ? [spell([...operands, ...command])] : []),
    ...tasks.slice(0, 64).map((task) => spell([task])),
  ];
}
