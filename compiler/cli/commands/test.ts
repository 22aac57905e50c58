import type { Command } from "commander";
import { isCompiled } from "../../compile.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import type { TestResult } from "../../testing/run-tests.js";
import { verify } from "../../testing/verify.js";
import { plural, printable } from "../../text.js";
import { action, examples } from "../command.js";
import { colors, EXIT, print, printJson } from "../output.js";
import { compileFile, printPolicyDiagnostics, requirePolicy } from "../policy-file.js";

interface Flags {
  readonly json?: boolean;
  readonly strict?: boolean;
}

export function register(program: Command): void {
  program
    .command("test")
    .summary("run a policy's tests")
    .description("Run each `expect` through the decision table and through the exported rules.")
    .argument("[policy]", "default: the nearest .claude/policy.perm")
    .option("--strict", "fail on warnings too")
    .option("--json", "print the results as JSON")
    .addHelpText("after", examples("permc test", "permc test platform/baseline.perm --json"))
    .action(action(run));
}

function run(path: string | undefined, flags: Flags): number {
  const compilation = compileFile(requirePolicy(path));
  const { results = [], diagnostics: failures = [] } = isCompiled(compilation) ? verify(compilation) : {};
  const diagnostics = [...compilation.diagnostics, ...failures];
  const failed = results.filter((result) => !hasPassed(result)).length;
  const ok = flags.strict ? diagnostics.length === 0 : !hasErrors(diagnostics);
  if (flags.json) printJson({ ok, passed: results.length - failed, failed, tests: results.map(toJson), diagnostics });
  else {
    printPolicyDiagnostics(compilation, diagnostics);
    if (compilation.table) print(summary(results, failed));
  }
  return ok ? EXIT.success : EXIT.failure;
}

function hasPassed({ outcomes }: TestResult): boolean {
  return outcomes.every(({ failure }) => !failure);
}

function summary(results: readonly TestResult[], failed: number): string {
  if (results.length === 0) return 'This policy has no tests. Add one: test "name" { expect deny bash "git push -f" }';
  const lines = results.map((result) => {
    const count = colors.dim(`(${plural(result.outcomes.length, "expectation")})`);
    return `${hasPassed(result) ? colors.green("✓") : colors.red("✗")} ${printable(result.test.name)} ${count}`;
  });
  return [...lines, "", `${results.length - failed} passed, ${failed} failed`].join("\n");
}

function toJson(result: TestResult): object {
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
