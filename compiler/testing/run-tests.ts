import type { Decision, Rule } from "../../runtime/call.js";
import { createEngine, createEngineWith, type EngineOptions } from "../../runtime/engine.js";
import type { Table } from "../../runtime/table/format.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { error } from "../diagnostics/reporter.js";
import { PlainMatcher } from "../plain/matcher.js";
import type { Expectation, PolicyTest } from "../policy.js";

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
export function runTests(tests: readonly PolicyTest[], table: Table, places: EngineOptions): TestResult[] {
  if (tests.length === 0) return [];
  const engine = createEngine(table, places);
  const plain = table.rules.every(isScannable)
    ? createEngineWith(new PlainMatcher(table.rules), table, places)
    : engine;
  const run = (test: PolicyTest, expectation: Expectation): Outcome => {
    const { call, mode, agent } = expectation;
    const actual = engine.decide(call, { mode, agent });
    return {
      expectation,
      actual,
      failure: findFailure(test, expectation, actual, plain.decide(call, { mode, agent })),
    };
  };
  return tests.map((test) => ({ test, outcomes: test.expectations.map((expectation) => run(test, expectation)) }));
}

/** `ignore`, which the plain scan uses, takes time exponential in the number of `**` in a pattern. */
function isScannable({ native }: Rule): boolean {
  return native.split("**/").length - 1 <= MOST_SCANNED_GLOBSTARS;
}

export function failuresOf(results: readonly TestResult[]): Diagnostic[] {
  return results.flatMap(({ outcomes }) => outcomes.flatMap(({ failure }) => failure ?? []));
}

function findFailure(
  test: PolicyTest,
  expected: Expectation,
  actual: Decision,
  exported: Decision,
): Diagnostic | undefined {
  if (actual.decision !== expected.decision) {
    const message = `test \`${test.name}\` expects ${expected.decision}, but the decision is ${actual.decision}`;
    return { ...error("test-failed", message, grounds(actual)), ...expected.location };
  }
  if (exported.decision === actual.decision) return undefined;
  const message = `the table decides ${actual.decision}, but the exported rules decide ${exported.decision}`;
  return {
    ...error("export-differs", message, "this is a fault in permc; please report it with this policy"),
    ...expected.location,
  };
}

function grounds({ reason, rule }: Decision): string {
  return rule?.line === undefined
    ? reason
    : `${rule.file}:${rule.line} decides, with \`${rule.native}\`${rule.reason ? `: ${rule.reason}` : ""}`;
}
