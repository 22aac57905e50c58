import type * as ast from "../../grammar/ast.js";
import type { Input } from "../../runtime/call.js";
import { callOf, parseJsonObject } from "../calls.js";
import type { Expectation, PolicyTest } from "../policy.js";
import { resolveMode } from "./modes.js";
import { problems } from "./problems.js";
import type { Surroundings } from "./surroundings.js";

export function resolveTest(test: ast.TestStatement, around: Surroundings): PolicyTest {
  return {
    name: test.name.text,
    expectations: test.expectations.map((expectation) => resolveExpectation(expectation, around)),
    location: around.file.source.locate(test),
  };
}

function resolveExpectation(expectation: ast.Expectation, around: Surroundings): Expectation {
  const { decision, subject, argument, tool, input, mode, agent } = expectation;
  if (subject.text === "fetch" && !URL.canParse(argument.text)) {
    around.reporter.report(problems.invalidUrl(argument.text), around.file.source.locate(argument));
  }
  const name = subject.text === "mcp" ? `mcp__${argument.text}__${tool?.text ?? ""}` : argument.text;
  return {
    decision: decision.text,
    call: callOf(subject.text, name, input && resolveInput(input, around)),
    mode: resolveMode(mode, around),
    agent: agent?.text,
    location: around.file.source.locate(expectation),
  };
}

function resolveInput(input: ast.StringLiteral, { file, reporter }: Surroundings): Input {
  try {
    return parseJsonObject(input.text);
  } catch (cause) {
    reporter.report(problems.invalidInput((cause as SyntaxError).message), file.source.locate(input));
    return {};
  }
}
