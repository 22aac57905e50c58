// The spellings of a command that an allow rule or an exception may match. They leave out only what changes nothing.
import { baseName, OTHER, type Text, type Word, WORDS } from "../../core/index.js";
import type { Field } from "../context/fields.js";
import type { ParsedOption } from "./arguments.js";
import type { Command } from "./command.js";
import { findProgram } from "./specs.js";
import { asWritten } from "./variants.js";

export function plainForms({
  words,
  assignments,
  options,
  variables,
  isTrusted,
  meanings: [{ args }],
}: Command): Text[] {
  const join = (list: readonly Field[]) => list.map(({ text }) => text.replaceAll(" ", OTHER)).join(" ");
  if (variables.length > 0) {
    const areSpelled = variables.every(([name]) => assignments.some(({ text }) => text.startsWith(`${name}=`)));
    return areSpelled ? [`${join(assignments)} ${asWritten(words)}`] : [];
  }
  // Only the program's own switches and a change of folder, before its subcommand, change nothing.
  const isNeutral = ({ syntax, words: [word] }: ParsedOption) =>
    words.indexOf(word as Field) < args.firstOperand &&
    (syntax?.value === "cwd" ||
      (syntax?.isPlain === true &&
        !syntax.value &&
        args.specs[0]?.subcommands &&
        args.specs[0].syntax?.includes("before")));
  const neutral = new Set(options.filter(isNeutral).flatMap((option) => option.words));
  const name = isTrusted ? { text: baseName(words[0]?.text ?? "") } : words[0];
  const bare = [...(name ? [name] : []), ...words.slice(1).filter((word) => !neutral.has(word))];
  return [...new Set([asWritten(words), join(words), join(bare), `${name?.text} ${asWritten(bare.slice(1))}`.trim()])];
}

/** An exact exception admits no switch, since `npm -g install` is `npm install -g`, unless it can stand nowhere else. */
export function exactForms(
  { words, program, meanings: [{ args }] }: Command,
  allowsSwitches: boolean,
): (readonly Word[])[] {
  const isNeutral = ({ isGlobal, value, words: [word] }: ParsedOption) =>
    words.indexOf(word as Field) >= args.firstOperand ||
    (isGlobal && (value ? !value.text.includes(WORDS) : allowsSwitches || args.specs[0]?.syntax?.includes("before")));
  const rest = words.slice(args.options.every(isNeutral) ? args.firstOperand : 1);
  const alias = findProgram(program)?.spec.sameAs ?? findProgram(program)?.name ?? program;
  return [words, ...[program, alias].map((name) => [...name.split(" ").map((text) => ({ text })), ...rest])];
}
