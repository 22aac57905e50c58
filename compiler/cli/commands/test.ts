import type { Command } from "commander";
import { describeSelector } from "../../analysis/describe.js";
import { describeProofs } from "../../analysis/never/invariants.js";
import { type Coverage, measureCoverage } from "../../analysis/testing/coverage.js";
import { hasPassed, reportOf, type TestResult } from "../../analysis/testing/run-tests.js";
import { placesOf, verify } from "../../analysis/testing/verify.js";
import { isCompiled } from "../../compile.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import { plural, printable } from "../../text.js";
import { action, examples } from "../command.js";
import { colors, EXIT, paintEffect, print, printJson } from "../output.js";
import { compileFile, printPolicyDiagnostics, requirePolicy } from "../policy-file.js";

interface Flags {
  readonly coverage?: boolean;
  readonly json?: boolean;
  readonly strict?: boolean;
}

export function register(program: Command): void {
  program
    .command("test")
    .summary("run a policy's tests")
    .description(
      "Check that the policy decides each `expect` of its tests as it says, and prove its `never` statements. No command is run, and nothing is written.",
    )
    .argument("[policy]", "default: the nearest .claude/policy.perm")
    .option("--coverage", "name the rules whose removal would fail no test")
    .option("--strict", "fail on warnings too")
    .option("--json", "print the results as JSON")
    .addHelpText("after", examples("permc test", "permc test --coverage", "permc test platform/baseline.perm --json"))
    .action(action(run));
}

function run(path: string | undefined, flags: Flags): number {
  const compilation = compileFile(requirePolicy(path));
  const { results = [], diagnostics: failures = [] } = isCompiled(compilation) ? verify(compilation) : {};
  const diagnostics = [...compilation.diagnostics, ...failures];
  const failed = results.filter((result) => !hasPassed(result)).length;
  const ok = flags.strict ? diagnostics.length === 0 : !hasErrors(diagnostics);
  const coverage =
    flags.coverage && isCompiled(compilation)
      ? measureCoverage(compilation, results, placesOf(compilation))
      : undefined;
  if (flags.json) {
    const totals = { ok, passed: results.length - failed, failed };
    printJson({ ...totals, tests: results.map(reportOf), coverage: coverage && coverageJson(coverage), diagnostics });
  } else {
    printPolicyDiagnostics(compilation, diagnostics);
    if (compilation.table) print(summary(results, failed));
    if (isCompiled(compilation) && compilation.policy.invariants.length > 0 && !hasErrors(diagnostics))
      print(describeProofs(compilation));
    if (coverage) print(`\n${coverageSummary(coverage)}`);
  }
  return ok ? EXIT.success : EXIT.failure;
}

function summary(results: readonly TestResult[], failed: number): string {
  if (results.length === 0) return 'This policy has no tests. Add one: test "name" { expect deny bash "git push -f" }';
  const lines = results.map((result) => {
    const count = colors.dim(`(${plural(result.outcomes.length, "expectation")})`);
    return `${hasPassed(result) ? colors.green("✓") : colors.red("✗")} ${printable(result.test.name)} ${count}`;
  });
  return [...lines, "", `${results.length - failed} passed, ${failed} failed`].join("\n");
}

function coverageSummary({ total, uncovered }: Coverage): string {
  if (total === 0) return "The policy has no rules of its own for the tests to cover.";
  const lines = uncovered.map(({ statement: { file, line }, ...rule }) => {
    const place = colors.dim(printable(`${file}:${line}`));
    return `  ${place} ${paintEffect(rule.effect)} ${printable(describeSelector(rule))}`;
  });
  const covered = `Tests depend on ${total - uncovered.length} of ${plural(total, "rule")}.`;
  return lines.length === 0
    ? covered
    : [`${covered} Removing any one of these would fail no test:`, ...lines].join("\n");
}

function coverageJson({ total, uncovered }: Coverage): object {
  const rules = uncovered.map(({ effect, subject, pattern, statement: { file, line } }) => {
    return { effect, subject, pattern, file, line };
  });
  return { total, covered: total - uncovered.length, uncovered: rules };
}
