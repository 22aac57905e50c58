import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Rule } from "../../../runtime/core/index.js";
import { verifyInvariants } from "../../analysis/never/invariants.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { error } from "../../diagnostics/reporter.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { readSettingsFile } from "../../targets/claude/settings/file.js";
import { mergeSettings } from "../../targets/claude/settings/merge.js";
import type { BuildPlan } from "./plan.js";

/** Proves each `never` of the files as a build leaves them, which may hold more than the policy. */
export function verifyAsWritten(compiled: Compiled, plan: BuildPlan): Diagnostic[] {
  return [...verifyClaudeSettings(compiled, plan), ...verifyHookRuns(compiled, plan)];
}

/** For any other target, a proof is about the hook. */
function verifyHookRuns({ policy }: Compiled, { switches }: BuildPlan): Diagnostic[] {
  const [first] = policy.invariants;
  if (!first) return [];
  return switches.map(({ title, file, text }) => {
    const message = `no \`never\` holds in ${title}, since \`${text}\` in ${basename(file)} turns the hook off`;
    return { ...error("never-unproved", message, "remove that setting; `--force` does so"), ...first.location };
  });
}

function verifyClaudeSettings(compiled: Compiled, { source, text }: BuildPlan): Diagnostic[] {
  const { policy, table } = compiled;
  if (policy.invariants.length === 0 || !policy.targets.includes("claude")) return [];
  const file = readSettingsFile(text, { file: source.file, source: policy.scope });
  const identity = ({ effect, native }: Rule) => `${effect} ${native}`;
  const own = new Map(table.rules.map((rule) => [identity(rule), rule]));
  const settings = mergeSettings([file]);
  if (file.rules.every((rule) => own.has(identity(rule))) && isDeepStrictEqual(settings, table.settings)) return [];
  // The policy's own rules stand in for their copies, so that a counterexample can cite their lines.
  const rules = file.rules.map((rule) => own.get(identity(rule)) ?? rule);
  const native = { ...buildTable(rules, settings), scope: table.scope };
  // That file is Claude Code's alone.
  const forClaude = { ...policy, targets: ["claude"] as const };
  const asWritten = settings.disableAllHooks
    ? { ...compiled, policy: { ...forClaude, hook: undefined }, table: native }
    : { ...compiled, policy: forClaude, table: { ...table, ...native } };
  return verifyInvariants(asWritten).map((diagnostic) => ({
    ...diagnostic,
    message: `with what else the settings file holds, ${diagnostic.message}`,
    help: "remove that from the settings file, or add a deny rule; `--force` drops the rules that no build wrote",
  }));
}
