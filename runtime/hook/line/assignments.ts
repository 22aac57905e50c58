import type { Assignment } from "unbash";
import { COMMAND_VARIABLES } from "../knowledge/runners.js";
import { readReevaluated } from "./evaluation.js";
import { expandText, expandWord } from "./expand.js";
import { WORDS } from "./holes.js";
import type { Place } from "./reading.js";
import { lookUp } from "./variables.js";
import { anyOf, type Value, type World } from "./world.js";

/** The elements that an assignment leaves in its variable. */
export function assignedValues(assignment: Assignment, world: World, place: Place): readonly Value[] {
  const { name, value, append, index, text } = assignment;
  const isArray = value.type === "ArrayValue";
  const values = isArray
    ? value.elements.flatMap((word) => expandWord(word, world, place)).map(({ text, guesses }) => ({ text, guesses }))
    : [expandText(value, world, place)];
  const before = append ? lookUp(name, world, place) : (world.variables.get(name) ?? []);
  const hasSubscripts = isArray ? value.elements.some((word) => word.text.startsWith("[")) : value.text.startsWith("(");
  if (index || hasSubscripts) {
    readReevaluated(text, "an assignment with a subscript", world, place);
    return [{ ...anyOf([...before, ...values]), text: WORDS }];
  }
  // The shell's own numeric variables evaluate what they are given, and prompts are expanded later.
  if (/^(?:PS\d|RANDOM|SRANDOM|OPTIND|HISTCMD|BASH_ENV|ENV)$/.test(name)) {
    readReevaluated(values[0]?.text ?? "", `setting \`${name}\``, world, place);
  }
  if (COMMAND_VARIABLES.test(name)) place.reader.code(values[0]?.text ?? "", world, place);
  if (isArray) return append ? [...before, ...values] : values;
  return [
    append ? { text: (before[0]?.text ?? "") + (values[0]?.text ?? "") } : (values[0] ?? { text: "" }),
    ...before.slice(1),
  ];
}
