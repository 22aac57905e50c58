import type { Call, Decision } from "../../../runtime/call.js";
import type { Effect, Rule } from "../../../runtime/core/index.js";
import { createEngineAt, createEngineWith } from "../../../runtime/engine.js";
import type { Places } from "../../../runtime/host.js";
import type { Table } from "../../../runtime/table/format.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { error } from "../../diagnostics/reporter.js";
import type { Expectation, PolicyTest } from "../../policy/policy.js";
import { PlainMatcher } from "../../targets/claude/plain/matcher.js";
import { nameRule } from "../describe.js";
import { ignoredMode, withStartingMode } from "./starting-mode.js";

const MOST_SCANNED_GLOBSTARS = 4;

export interface Outcome {
  readonly expectation: Expectation;
  readonly actual: Decision;
  readonly failure?: Diagnostic;
}

export interface TestResult {
  readonly test: PolicyTest;
  readonly outcomes: readonly Outcome[];
}

/** Each expectation goes through the table and through a plain scan of the exported rules, and so checks both. */
export function runTests(tests: readonly PolicyTest[], written: Table, places: Places): TestResult[] {
  if (tests.length === 0) return [];
  const table = withStartingMode(written);
  const ignored = ignoredMode(written);
  const engine = createEngineAt(table, places);
  const plain = table.rules.every(isScannable)
    ? createEngineWith(new PlainMatcher(table.rules), table, places)
    : engine;
  const run = (test: PolicyTest, expectation: Expectation): Outcome => {
    const { call, mode, agent, given } = expectation;
    const options = { mode, agent, ...given };
    const actual = engine.decide(call, options);
    return {
      expectation,
      actual,
      failure: findFailure(test, expectation, actual, plain.decide(call, options), ignored, table),
    };
  };
  return tests.map((test) => ({ test, outcomes: test.expectations.map((expectation) => run(test, expectation)) }));
}

/** `ignore`, which the plain scan uses, takes time exponential in the number of `**` in a pattern. */
function isScannable({ native }: Rule): boolean {
  return native.split("**/").length - 1 <= MOST_SCANNED_GLOBSTARS;
}

/** A test's result as `permc test --json` and the API give it. */
export interface TestReport {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly passed: boolean;
  readonly expectations: readonly {
    readonly line: number;
    readonly call: Call;
    readonly expected: Effect;
    readonly actual: Decision;
    readonly passed: boolean;
  }[];
}

export function hasPassed({ outcomes }: TestResult): boolean {
  return outcomes.every(({ failure }) => !failure);
}

export function reportOf(result: TestResult): TestReport {
  const { name, location } = result.test;
  const expectations = result.outcomes.map(({ expectation: { decision, call, location }, actual, failure }) => ({
    line: location.line,
    call,
    expected: decision,
    actual,
    passed: !failure,
  }));
  return { name, file: location.file, line: location.line, passed: hasPassed(result), expectations };
}

export function failuresOf(results: readonly TestResult[]): Diagnostic[] {
  return results.flatMap(({ outcomes }) => outcomes.flatMap(({ failure }) => failure ?? []));
}

function findFailure(
  test: PolicyTest,
  expected: Expectation,
  actual: Decision,
  exported: Decision,
  ignored: string | undefined,
  table: Table,
): Diagnostic | undefined {
  if (actual.decision !== expected.decision) {
    const message = `test \`${test.name}\` expects ${expected.decision}, but the decision is ${actual.decision}`;
    const aboutMode =
      ignored && !expected.mode
        ? `. Claude Code takes no ${ignored} mode from a project's settings; to test that mode, add \`in ${ignored}\``
        : "";
    return { ...error("test-failed", message, grounds(actual, table) + aboutMode), ...expected.location };
  }
  if (exported.decision === actual.decision) return undefined;
  const message = `the table decides ${actual.decision}, but the exported rules decide ${exported.decision}`;
  return {
    ...error("export-differs", message, "this is a fault in permc; please report it with this policy"),
    ...expected.location,
  };
}

function grounds({ reason, rule }: Decision, table: Table): string {
  return rule?.line === undefined
    ? reason
    : `${rule.file}:${rule.line} decides, with \`${nameRule(rule, table)}\`${rule.reason ? `: ${rule.reason}` : ""}`;
}
