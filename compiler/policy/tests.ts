import type * as ast from "../../grammar/ast.js";
import type { Input } from "../../runtime/core/index.js";
import { callOf, parseJsonObject } from "../calls.js";
import type { ResolveContext } from "./context.js";
import { resolveGiven } from "./given.js";
import { resolveMode } from "./modes.js";
import type { Expectation, PolicyTest } from "./policy.js";
import { problems } from "./problems.js";

export function resolveTest(test: ast.TestStatement, context: ResolveContext): PolicyTest {
  return {
    name: test.name.text,
    expectations: test.expectations.map((expectation) => resolveExpectation(expectation, context)),
    location: context.file.source.locate(test),
  };
}

function resolveExpectation(expectation: ast.Expectation, context: ResolveContext): Expectation {
  const { decision, subject, argument, tool, input, mode, agent } = expectation;
  if (subject.text === "fetch" && !URL.canParse(argument.text)) {
    context.reporter.report(problems.invalidUrl(argument.text), context.file.source.locate(argument));
  }
  const name = subject.text === "mcp" ? `mcp__${argument.text}__${tool?.text ?? ""}` : argument.text;
  return {
    decision: decision.text,
    call: callOf(subject.text, name, input && resolveInput(input, context)),
    mode: resolveMode(mode, context),
    agent: agent?.text,
    given: resolveGiven(expectation.when ?? [], context),
    location: context.file.source.locate(expectation),
  };
}

function resolveInput(input: ast.StringLiteral, { file, reporter }: ResolveContext): Input {
  try {
    return parseJsonObject(input.text);
  } catch (cause) {
    reporter.report(problems.invalidInput((cause as SyntaxError).message), file.source.locate(input));
    return {};
  }
}
