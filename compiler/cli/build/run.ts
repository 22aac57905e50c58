import { type BuildOptions, type BuildPlan, planBuild } from "../../build/plan.js";
import { writeFiles } from "../../build/write-files.js";
import { type Compilation, type Compiled, isCompiled } from "../../compile.js";
import { type Diagnostic, hasErrors } from "../../diagnostics/diagnostic.js";
import { toSettings } from "../../emit/to-settings.js";
import { verify } from "../../testing/verify.js";
import { EXIT, print, printDiagnostics, printError, printJson } from "../output.js";
import { printPolicyDiagnostics } from "../policy-file.js";
import { changedFiles, describeBuild, describeDrift, hookOnlyStatements, strayApprovals } from "./report.js";

export interface BuildFlags extends BuildOptions {
  readonly check?: boolean;
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** Verifies a policy, writes or checks its files, reports, and gives the exit code. */
export function runBuild(compilation: Compilation, flags: BuildFlags): number {
  const diagnostics = [...compilation.diagnostics, ...(isCompiled(compilation) ? verify(compilation).diagnostics : [])];
  const stops = !isCompiled(compilation) || hasErrors(diagnostics) || (flags.strict === true && diagnostics.length > 0);
  if (!flags.json || flags.out === "-") printPolicyDiagnostics(compilation, diagnostics);
  else if (stops) printJson({ ok: false, diagnostics });
  if (stops) return EXIT.failure;
  if (flags.out !== "-") return build(compilation, diagnostics, flags);
  printJson(toSettings(compilation.table));
  if (compilation.policy.hook)
    printError("These settings run a hook file, which only a build without `--out -` writes.");
  return EXIT.success;
}

function build(compiled: Compiled, earlier: readonly Diagnostic[], flags: BuildFlags): number {
  const plan = planBuild(compiled, flags);
  const code = exitCode(plan, flags);
  if (!flags.check) writeFiles(plan.changes);
  if (flags.json) {
    const { added, removed, kept } = plan;
    const diagnostics = [...earlier, ...plan.diagnostics];
    printJson({
      ok: code === EXIT.success,
      changed: changedFiles(plan),
      added,
      removed,
      kept,
      hookOnly: hookOnlyStatements(compiled),
      diagnostics,
    });
    return code;
  }
  printDiagnostics(plan.diagnostics, [plan.source]);
  if (!hasErrors(plan.diagnostics)) print(code === EXIT.success ? describeBuild(compiled, plan) : describeDrift(plan));
  return code;
}

function exitCode(plan: BuildPlan, { check }: BuildFlags): number {
  if (plan.conflicts.length > 0) return EXIT.failure;
  if (hasErrors(plan.diagnostics)) return EXIT.usage;
  return check && (plan.changes.length > 0 || strayApprovals(plan).length > 0) ? EXIT.failure : EXIT.success;
}
