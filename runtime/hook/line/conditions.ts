import type { TestExpression, Word } from "unbash";
import { readReevaluated } from "./evaluation.js";
import { expandText } from "./expand.js";
import type { Field } from "./field.js";
import { isNumeric, isUnknown, WORDS } from "./holes.js";
import { obstacle, type Place, touch } from "./reading.js";
import type { World } from "./world.js";

const FILE_TEST = /^-(?:[abcdefghkprsuwxGLNOS]|nt|ot|ef)$/;
const NUMBER_TEST = /^-(?:eq|ne|lt|le|gt|ge)$/;
const TEXT_TEST = /^(?:-[nzt]|==?|!=|=~|[<>])$/;

/** Reads `[[ … ]]`. */
export function readCondition(expression: TestExpression, world: World, place: Place): void {
  const operate = (operator: string, words: readonly Word[]) => {
    const operands = words.map((word) => expandText(word, world, place));
    const evaluates = NUMBER_TEST.test(operator) && !operands.every(({ text }) => isNumeric(text));
    if (evaluates)
      readReevaluated(operands.map(({ text }) => text).join(" "), "comparing what may not be a number", world, place);
    else readOperator(operator, operands, world, place);
  };
  switch (expression.type) {
    case "TestUnary":
      return operate(expression.operator, [expression.operand]);
    case "TestBinary":
      return operate(expression.operator, [expression.left, expression.right]);
    case "TestLogical":
      return expression.operands.forEach((operand) => readCondition(operand, world, place));
    case "TestNot":
      return readCondition(expression.operand, world, place);
    case "TestGroup":
      return readCondition(expression.expression, world, place);
  }
}

/** Reads the arguments of `test` or `[`. An unknown one must not be able to act as an operator, since `-v` evaluates. */
export function readTest(args: readonly Field[], world: World, place: Place): void {
  const texts = args.map(({ text }) => text);
  const [first, second, third] = args;
  if (texts.some((text) => text.includes(WORDS))) return obstacle(place, "a test of an unquoted variable");
  if (!first || !second) return;
  if (first.text === "!") return readTest(args.slice(1), world, place);
  if (!third) return readOperator(first.text, [second], world, place);
  if (args.length === 3) return readOperator(second.text, [first, third], world, place);
  const joint = texts.findIndex((text, at) => at > 1 && (text === "-a" || text === "-o"));
  if (joint < 0 || texts.some((text) => isUnknown(text) || text === "-v")) {
    return readReevaluated(texts.join(" "), "this test", world, place);
  }
  readTest(args.slice(0, joint), world, place);
  readTest(args.slice(joint + 1), world, place);
}

function readOperator(operator: string, operands: readonly Field[], world: World, place: Place): void {
  if (FILE_TEST.test(operator)) return operands.forEach((file) => touch(place, world, file, "look"));
  if (TEXT_TEST.test(operator) || NUMBER_TEST.test(operator)) return;
  readReevaluated(operands.map(({ text }) => text).join(" "), "this test", world, place);
}
