import { nodeHost } from "../../../runtime/node.js";
import { verify } from "../../analysis/testing/verify.js";
import { findDeadGuards } from "../../checks/dead-guards.js";
import { type Compilation, type Compiled, isCompiled } from "../../compile.js";
import { type Diagnostic, hasErrors } from "../../diagnostics/diagnostic.js";
import { verifyAsWritten } from "../../project/build/invariants.js";
import { type BuildOptions, type BuildPlan, planBuild, snapshotOf } from "../../project/build/plan.js";
import { writeFiles } from "../../project/build/write-files.js";
import { toSettings } from "../../targets/claude/to-settings.js";
import { EXIT, print, printDiagnostics, printDocument, printError, printJson } from "../output.js";
import { printPolicyDiagnostics } from "../policy-file.js";
import { runBundle } from "./bundle.js";
import { changedFiles, describeBuild, describeDrift, hookOnlyStatements } from "./report.js";

export interface BuildFlags extends BuildOptions {
  readonly bundle?: string;
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** Verifies a policy, writes or checks its files, reports, and gives the exit code. */
export function runBuild(compilation: Compilation, flags: BuildFlags): number {
  const diagnostics = [
    ...compilation.diagnostics,
    ...(isCompiled(compilation) ? [...findDeadGuards(compilation), ...verify(compilation).diagnostics] : []),
  ];
  const stops = !isCompiled(compilation) || hasErrors(diagnostics) || (flags.strict === true && diagnostics.length > 0);
  if (!stops && flags.bundle !== undefined) return runBundle(compilation, diagnostics, flags.bundle, flags);
  if (!stops && flags.out !== "-") return build(compilation, diagnostics, flags);
  if (!flags.json || flags.out === "-") printPolicyDiagnostics(compilation, diagnostics);
  else printJson({ ok: false, diagnostics });
  if (stops) return EXIT.failure;
  printDocument(toSettings(compilation.table, nodeHost));
  if (compilation.policy.hook)
    printError("These settings run a hook file, which only a build without `--out -` writes.");
  return EXIT.success;
}

function build(compiled: Compiled, earlier: readonly Diagnostic[], flags: BuildFlags): number {
  const plan = planBuild(compiled, flags);
  const broken = hasErrors(plan.diagnostics) ? [] : verifyAsWritten(compiled, plan);
  const code = hasErrors(broken) ? EXIT.failure : exitCode(plan, flags);
  const isStopped = hasErrors([...plan.diagnostics, ...broken]);
  if (!flags.check && !isStopped)
    writeFiles(plan.changes, [...plan.basis, ...compiled.files.slice(-1).map(snapshotOf)]);
  if (flags.json) {
    const { added, removed, kept } = plan;
    const diagnostics = [...earlier, ...broken, ...plan.diagnostics];
    printJson({
      ok: code === EXIT.success,
      changed: isStopped ? [] : changedFiles(plan),
      added,
      removed,
      kept,
      hookOnly: hookOnlyStatements(compiled),
      ...(plan.targets.length > 0 && { targets: plan.targets }),
      diagnostics,
    });
    return code;
  }
  printPolicyDiagnostics(compiled, [...earlier, ...broken]);
  printDiagnostics(plan.diagnostics, [plan.source]);
  if (!isStopped)
    print(code === EXIT.success ? describeBuild(compiled, plan, flags.check) : describeDrift(compiled, plan));
  return code;
}

function exitCode(plan: BuildPlan, { check }: BuildFlags): number {
  if (plan.conflicts.length > 0) return EXIT.failure;
  if (hasErrors(plan.diagnostics)) return EXIT.usage;
  return check && (plan.changes.length > 0 || plan.widening.length > 0) ? EXIT.failure : EXIT.success;
}
