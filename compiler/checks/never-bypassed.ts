import { redactSecrets } from "../../runtime/redact.js";
import type { Settings } from "../../runtime/targets/claude/settings.js";
import { describeExample } from "../analysis/describe.js";
import { type Breach, breachesBeside } from "../analysis/never/invariants.js";
import { describeFailure } from "../analysis/never/problems.js";
import type { Severity } from "../diagnostics/diagnostic.js";
import { mergeSettings } from "../targets/claude/settings/merge.js";
import { at, type Check, type Finding } from "./check.js";
import { approvingHooks, type RegisteredHook } from "./context/approving-hooks.js";
import type { CheckContext } from "./context/context.js";
import { place } from "./findings/spelling.js";

export const neverBypassed: Check = {
  slug: "never-bypassed",
  summary: "Another source's rule or setting approves what a `never` forbids.",
  run: (context) =>
    context.layers.flatMap(({ compiled, source }) => {
      if (!compiled || !context.heeds(source) || context.layers.length + context.grants.length === 1) return [];
      const rules = [...context.rulesBeside(compiled), ...context.grants];
      return breachesBeside(compiled, rules, settingsInForce(context), approvingHooks(context)).map(describe);
    }),
};

/** Where a settings file and a policy of one scope disagree, Claude Code goes by the file. */
function settingsInForce({ layers }: CheckContext): Settings {
  const sources = [...new Set(layers.map(({ source }) => source))];
  const ranked = sources.flatMap((source) => {
    const [policies = [], files = []] = [true, false].map((isPolicy) =>
      layers.filter((layer) => layer.source === source && (layer.compiled !== undefined) === isPolicy),
    );
    return source === "managed" ? [...policies, ...files] : [...files, ...policies];
  });
  return mergeSettings(ranked.flatMap(({ source, loaded }) => (loaded ? [{ ...loaded, source }] : [])));
}

function describe(breach: Breach<RegisteredHook>): Finding {
  const { invariant, verdict, hook } = breach;
  const message =
    hook && verdict.kind === "broken"
      ? `the ${hook.event} hook (${place(hook.location, invariant.location)}) can approve \`${describeExample(verdict.counterexample)}\`, which this \`never\` forbids`
      : `with the other settings here, ${describeFailure(verdict)}`;
  return at(invariant.location, {
    severity: severityOf(breach),
    message: redactSecrets(message),
    help: "a `never` adds no rule: a deny rule with the same pattern holds against every source",
  });
}

/** A breach by the project's own files is the whole team's. Most PreToolUse hooks only ever stop calls. */
function severityOf({ verdict, hook }: Breach<RegisteredHook>): Severity {
  if (hook) return hook.event === "PreToolUse" ? "info" : "warning";
  return verdict.kind === "broken" && verdict.counterexample.decision.rule?.source === "project" ? "error" : "warning";
}
