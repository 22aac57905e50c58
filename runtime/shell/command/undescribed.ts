// Words for what keeps a command's spec from accounting for all of it. They are only for messages, and decide nothing.
import { hasHole, isUnknown, show } from "../../core/index.js";
import type { Field } from "../context/fields.js";
import { hasHarmlessOptions } from "./arguments.js";
import type { Meaning } from "./meaning.js";

/** Names the first word that the spec does not account for in this reading, as a lowercase clause. */
export function nameUnknownWord({ args, spec, values }: Meaning, words: readonly Field[]): string {
  const [program] = words;
  const command = show(args.path.join(" "));
  if (program && hasHole(program.text)) return notKnownYet(program);
  if (args.specs[0]?.names.length === 0) return `permc does not know the program ${show(program?.text ?? "")}`;
  const [operand] = args.operands;
  if (operand && !spec.operands && (spec.subcommands ?? !spec.does))
    return hasHole(operand.text)
      ? notKnownYet(operand)
      : `permc does not know the subcommand ${show(operand.text)} of ${command}`;
  const option = args.options.find(({ syntax }) => (syntax ? syntax.unknown : !hasHarmlessOptions(args)));
  if (option) return `permc does not know what the option ${show(option.names[0] ?? "")} makes ${command} do`;
  const open = words.find(({ text }) => isUnknown(text));
  if (open) return notKnownYet(open);
  const surplus = values.find((it) => it.role === "assumed" && !it.option);
  return surplus
    ? `permc does not know what ${command} does with ${show(surplus.word.written || surplus.word.text)}`
    : `permc cannot tell all that this use of ${command} does`;
}

function notKnownYet({ text, written }: Field): string {
  return `the value of ${written ? show(written) : hasHole(text) ? "an argument" : show(text)} is not known before the line runs`;
}
