import type { Activity, Rule } from "../../../runtime/core/index.js";
import { adapterOf } from "../../../runtime/targets/adapters.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import { mainInput } from "../../calls.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import { error, warning } from "../../diagnostics/reporter.js";
import type { Invariant } from "../../policy/policy.js";
import { listOf, placeOf } from "../../text.js";
import { readCommands } from "../commands/start.js";
import { describeClauses, describeExample } from "../describe.js";
import { layoutsFor } from "../layout.js";
import type { Counterexample, Failure, Verdict } from "./verdict.js";

function remedyFor({ subject, pattern = "/", that }: Invariant): string {
  if (that) return "add a deny or ask rule with the same pattern and the same `that`";
  if (subject !== "read" && subject !== "edit") return "add a deny or ask rule with the same pattern";
  // An ask rule would end the error too, but the shell's file commands pass it.
  const remedy = "add a deny rule with the same pattern";
  const isAtAnyDepth = /^[^/~*][^/]*(?:\/(?:\*\*)?)?$/.test(pattern) && !pattern.startsWith("./");
  return isAtAnyDepth
    ? `${remedy}; it matches at any depth, and \`./${pattern}\` only at the top of the project`
    : remedy;
}

/**
 * A `never` that fails only because a target runs what no rule covers is a warning: the policy approves nothing there,
 * and the same baseline has to build for teams with and without that target.
 */
export function problemOf(verdict: Verdict, invariant: Invariant, target: TargetName = "claude"): Problem | undefined {
  if (verdict.kind === "proved") return undefined;
  const because = invariant.reason === undefined ? "" : `. Because: ${invariant.reason}`;
  const help = helpFor(verdict, invariant) + because;
  const adapter = adapterOf(target);
  const message = (adapter ? `in ${adapter.title}, ` : "") + describeFailure(verdict);
  const isUncovered =
    verdict.kind === "broken"
      ? verdict.counterexample.decision.uncovered && verdict.counterexample.mode !== "bypassPermissions"
      : verdict.kind === "doubtful" && typeof verdict.by === "string";
  if (adapter?.runsUncovered && isUncovered) return warning("never-uncovered", message, help);
  return error(verdict.kind === "broken" ? "never-violated" : "never-unproved", message, help);
}

function helpFor(verdict: Failure, invariant: Invariant): string {
  const remedy = remedyFor(invariant);
  if (verdict.kind === "unfit")
    return "leave out operators, redirects, input fields and `!`, and name the command itself";
  if (verdict.kind === "out-of-budget") return `use fewer stars, or ${remedy}`;
  const harmful = verdict.kind === "broken" ? usualActivities(invariant, verdict.counterexample) : [];
  if (harmful.length > 0)
    return `to leave out harmless forms such as that one, add \`that ${listOf(harmful)}\` to the \`never\`; to stop them too, ${remedy}`;
  const isByRule = verdict.kind === "broken" && verdict.counterexample.decision.rule?.effect === "allow";
  return isByRule ? `narrow that rule, or ${remedy}` : remedy;
}

/** What the pattern's command usually does, if the counterexample does none of it, as with `--help` or a dry run. */
function usualActivities({ subject, pattern, that }: Invariant, { does }: Counterexample): Activity[] {
  if (subject !== "bash" || pattern === undefined || that || !does) return [];
  const [command] = readCommands(pattern.replaceAll("*", "x"), layoutsFor()[0]);
  const usual = command?.does.filter((it) => it !== "reads" && it !== "queries") ?? [];
  return usual.some((it) => does.includes(it)) ? [] : usual;
}

export function describeFailure(verdict: Failure): string {
  const unproved = (why: string) => `this \`never\` could not be proved: ${why}`;
  switch (verdict.kind) {
    case "broken":
      return `this \`never\` does not hold: ${describeApproval(verdict.counterexample)}`;
    case "doubtful": {
      const by =
        typeof verdict.by === "string" ? verdict.by : describeRule(verdict.by.rule, describeClauses(verdict.by));
      return unproved(`${by} may approve calls like \`${describeExample(verdict.example)}\``);
    }
    case "out-of-budget":
      return unproved("the proof ran out of budget");
    case "unfit":
      return unproved("its pattern is not one for a single command, path, host or name");
  }
}

function describeApproval(counterexample: Counterexample): string {
  const { decision, mode } = counterexample;
  const call = `\`${describeExample(counterexample)}\``;
  if (decision.uncovered) return `${call} runs unasked: ${decision.reason}`;
  const rule = decision.rule?.effect === "allow" ? decision.rule : undefined;
  // The reason is about the command, such as a read-only `echo`, and says nothing of the file that it is sent to.
  const isRedirect = mainInput(counterexample.call)?.includes(" > ");
  const how = decision.classifier
    ? "is left to the classifier in auto mode, which may approve it"
    : rule
      ? `is approved by ${describeRule(rule, counterexample.clauses)}`
      : `is approved in ${mode} mode${isRedirect ? "" : `: ${decision.reason}`}`;
  return `${call} ${how}`;
}

function describeRule(rule: Rule, clauses: string | undefined): string {
  return `\`${rule.native}${clauses ? ` ${clauses}` : ""}\` (${placeOf(rule)})`;
}
