// `[[ … ]]`, `[ … ]` and `test`.
import type { TestExpression, Word } from "unbash";
import { isUnknown, WORDS } from "../../core/index.js";
import { lookAt } from "../command/files.js";
import { type Field, isNumeric } from "../context/fields.js";
import { cannotApprove, type Frame } from "../context/frame.js";
import type { ShellState } from "../context/state.js";
import { readReevaluated } from "./evaluation.js";
import { expandText } from "./words.js";

const FILE_TEST = /^-(?:[abcdefghkprsuwxGLNOS]|nt|ot|ef)$/;
const NUMBER_TEST = /^-(?:eq|ne|lt|le|gt|ge)$/;
const TEXT_TEST = /^(?:-[nzt]|==?|!=|=~|[<>])$/;

/** Reads `[[ … ]]`. */
export function readCondition(expression: TestExpression, state: ShellState, frame: Frame): void {
  const operate = (operator: string, words: readonly Word[]) => {
    const operands = words.map((word) => expandText(word, state, frame));
    const evaluates = NUMBER_TEST.test(operator) && !operands.every(({ text }) => isNumeric(text));
    if (evaluates)
      readReevaluated(operands.map(({ text }) => text).join(" "), "comparing what may not be a number", state, frame);
    else readOperator(operator, operands, state, frame);
  };
  switch (expression.type) {
    case "TestUnary":
      return operate(expression.operator, [expression.operand]);
    case "TestBinary":
      return operate(expression.operator, [expression.left, expression.right]);
    case "TestLogical":
      return expression.operands.forEach((operand) => readCondition(operand, state, frame));
    case "TestNot":
      return readCondition(expression.operand, state, frame);
    case "TestGroup":
      return readCondition(expression.expression, state, frame);
  }
}

/** Reads the arguments of `test` or `[`. An unknown one must not be able to act as an operator, since `-v` evaluates. */
export function readTest(args: readonly Field[], state: ShellState, frame: Frame): void {
  const texts = args.map(({ text }) => text);
  const [first, second, third] = args;
  if (texts.some((text) => text.includes(WORDS))) return cannotApprove(frame, "a test of an unquoted variable");
  if (!first || !second) return;
  if (first.text === "!") return readTest(args.slice(1), state, frame);
  if (!third) return readOperator(first.text, [second], state, frame);
  if (args.length === 3) return readOperator(second.text, [first, third], state, frame);
  const joint = texts.findIndex((text, at) => at > 1 && (text === "-a" || text === "-o"));
  if (joint < 0 || texts.some((text) => isUnknown(text) || text === "-v")) {
    return readReevaluated(texts.join(" "), "this test", state, frame);
  }
  readTest(args.slice(0, joint), state, frame);
  readTest(args.slice(joint + 1), state, frame);
}

function readOperator(operator: string, operands: readonly Field[], state: ShellState, frame: Frame): void {
  if (FILE_TEST.test(operator)) return operands.forEach((file) => lookAt(file, state, frame));
  if (TEXT_TEST.test(operator) || NUMBER_TEST.test(operator)) return;
  readReevaluated(operands.map(({ text }) => text).join(" "), "this test", state, frame);
}
