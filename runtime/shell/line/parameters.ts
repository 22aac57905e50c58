// `${…}`.
import type { ParameterExpansionPart, ParameterOperation, Word } from "unbash";
import { hasHole, matchesName, NUMBER, TEXT, WORDS } from "../../core/index.js";
import { cannotApprove, type Frame, mustAsk } from "../context/frame.js";
import { readShellGlob } from "../context/globs.js";
import { likelyTexts, lookUp, type ShellState, UNKNOWN, type Value } from "../context/state.js";
import { readReevaluated } from "./evaluation.js";

/** Operands that bash reads alike inside and outside double quotes. */
const PLAIN_OPERAND = /^(?:[^$`'"\\(){}~]|\$\w|\$\{\w+\})*$/;
const LONGEST_TRIMMED = 512;

/** The values of `${…}`: several for a whole array. `expand` gives the text of an operand. */
export function expandParameter(
  part: ParameterExpansionPart,
  state: ShellState,
  frame: Frame,
  expand: (operand: Word) => Value,
): readonly Value[] {
  const { operation, prefix, index } = part;
  const operands = operandsOf(operation).map(expand);
  const isList = part.parameter === "@" || index?.text === "@";
  if (!isPlain(part)) {
    frame.reader.usesEnvironment ||= prefix === "!";
    readReevaluated(part.text.slice(2), `\`${part.text}\``, state, frame);
    return [{ text: isList ? WORDS : TEXT, guesses: operands.flatMap(likelyTexts) }];
  }
  if (prefix === "#") return [{ text: NUMBER }];
  const values = select(lookUp(part.parameter, state, frame), part);
  if (!operation) return values;
  if (operation.type === "Default" && operation.operator.endsWith("=")) {
    cannotApprove(frame, `\`${part.text}\``);
    if (values[0]?.text === "") mustAsk(frame, "an expansion assigns to a variable");
  }
  return isList ? [{ text: WORDS }] : [operate(values[0] ?? UNKNOWN, operation, operands[0] ?? UNKNOWN)];
}

function isPlain({ parameter, prefix, index, operation }: ParameterExpansionPart): boolean {
  if (prefix === "!" || !/^(?:\w+|[@*?$#!])$/.test(parameter)) return false;
  if (index && !/^(?:[@*]|\d+)$/.test(index.text)) return false;
  if (operation?.type === "Slice") return operandsOf(operation).every(({ text }) => /^ ?-?\d*$/.test(text));
  if (operation && ["Transform", "Names", "Unknown"].includes(operation.type)) return false;
  return operandsOf(operation).every(({ text }) => PLAIN_OPERAND.test(text));
}

function operandsOf(operation: ParameterOperation | undefined): Word[] {
  if (!operation) return [];
  if (operation.type === "Replace") return [operation.pattern, operation.replacement];
  if (operation.type === "Slice") return operation.length ? [operation.offset, operation.length] : [operation.offset];
  return "operand" in operation && operation.operand ? [operation.operand] : [];
}

/** The elements that a parameter with this subscript stands for. */
export function select(
  values: readonly Value[],
  { parameter, index }: Pick<ParameterExpansionPart, "parameter" | "index">,
): readonly Value[] {
  const subscript = index?.text ?? (parameter === "@" || parameter === "*" ? parameter : "0");
  // An unknown variable may be an array.
  if (subscript === "@")
    return values.length === 1 && values[0]?.text === TEXT ? [{ ...values[0], text: WORDS }] : values;
  if (subscript === "*") return [{ text: values.map(({ text }) => text).join(" ") }];
  if (values.slice(0, Number(subscript)).some(({ text }) => hasHole(text)))
    return [values[0]?.text === NUMBER ? values[0] : UNKNOWN];
  return [values[Number(subscript)] ?? { text: "" }];
}

function operate(value: Value, operation: ParameterOperation, operand: Value): Value {
  if (operation.type === "Default") {
    const isAlternative = operation.operator.endsWith("+");
    // Whether an empty variable is unset is not tracked, and only the forms with a colon treat the two alike.
    if (hasHole(value.text) || (value.text === "" && !operation.operator.startsWith(":"))) {
      return { text: TEXT, guesses: [...likelyTexts(value), ...likelyTexts(operand)] };
    }
    return (value.text === "") === isAlternative ? value : operand;
  }
  const known = !hasHole(value.text + operand.text) && value.text.length <= LONGEST_TRIMMED;
  return operation.type === "Remove" && known ? { text: trim(value.text, operation.operator, operand.text) } : UNKNOWN;
}

function trim(text: string, operator: string, pattern: string): string {
  const tokens = readShellGlob(pattern);
  const fromStart = operator.startsWith("#");
  for (let step = 0; step <= text.length; step++) {
    const length = operator.length === 2 ? text.length - step : step;
    const cut = fromStart ? length : text.length - length;
    if (matchesName(tokens, fromStart ? text.slice(0, cut) : text.slice(cut))) {
      return fromStart ? text.slice(cut) : text.slice(0, cut);
    }
  }
  return text;
}
