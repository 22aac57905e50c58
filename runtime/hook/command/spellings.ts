import { lastSegment } from "../../shell/commands/words.js";
import { respell } from "../knowledge/index.js";
import type { Field } from "../line/field.js";
import { hasHole, WORDS } from "../line/holes.js";
import { type Invocation, textsOf } from "./invocation.js";
import type { Parse } from "./parse.js";

/** Text that no rule spells. It stands for a space inside a word, or for options that were left out. */
const OTHER = "\ufdd3";

/** The texts that a rule's pattern is tried on: each is a way to write what the command does. */
export function spellingsOf(invocation: Invocation, home: string): string[] {
  const { words, args, name, parses } = invocation;
  const spills = invocation.parse.options.some(
    ({ at, value }) => isLeading(at, invocation.parse) && value?.text.includes(WORDS),
  );
  const forms = [
    ...(spills ? [[{ text: name }, { text: WORDS }, { text: OTHER }]] : []),
    words,
    [{ text: lastSegment(words[0]?.text ?? "") }, ...args],
    ...parses.flatMap((parse) => [withoutLeadingOptions(invocation, parse), ...withoutOptions(parse)]),
  ].flatMap((fields) => [fields, fields.filter(({ text }) => text !== WORDS)]);
  const texts = new Set([...forms.map(join), join([{ text: name }, ...args])]);
  const asWritten = words.flatMap(({ source, text }) => (source === "" ? [] : [source ?? text])).join(" ");
  const respelled = [...texts].flatMap((text) => [text, ...respell(text), text.replaceAll(` ${home}`, " ~")]);
  return [...new Set(hasHole(asWritten) ? respelled : [asWritten, ...respelled])];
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

/** The words that an exception is tried on. Only options that the tables know are passed over. */
export function exceptedForms(invocation: Invocation): string[][] {
  const { name, args, parse } = invocation;
  const leading = parse.options.filter(({ at }) => isLeading(at, parse));
  const isSure = leading.every(({ known, value }) => known && !value?.text.includes(WORDS));
  const plain = textsOf(isSure ? withoutLeadingOptions(invocation, parse) : [{ text: name }, ...args]);
  return [textsOf(invocation.words), plain];
}
