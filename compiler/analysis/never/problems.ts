import type { Rule } from "../../../runtime/call.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import { error } from "../../diagnostics/reporter.js";
import type { Invariant } from "../../policy.js";
import { placeOf } from "../../text.js";
import { describeExample } from "../describe.js";
import type { Counterexample, Verdict } from "./verdict.js";

function remedyFor({ subject, pattern = "/" }: Invariant): string {
  if (subject !== "read" && subject !== "edit") return "add a deny or ask rule with the same pattern";
  // An ask rule would end the error too, but the shell's file commands pass it.
  const remedy = "add a deny rule with the same pattern";
  const isAtAnyDepth = /^[^/~*][^/]*(?:\/(?:\*\*)?)?$/.test(pattern) && !pattern.startsWith("./");
  return isAtAnyDepth
    ? `${remedy}; it matches at any depth, and \`./${pattern}\` only at the top of the project`
    : remedy;
}

export function problemOf(verdict: Verdict, invariant: Invariant): Problem | undefined {
  const [remedy, reason] = [remedyFor(invariant), invariant.reason];
  const because = reason === undefined ? "" : `. Because: ${reason}`;
  const unproved = (why: string, help: string) =>
    error("never-unproved", `this \`never\` could not be proved: ${why}`, help + because);
  switch (verdict.kind) {
    case "proved":
      return undefined;
    case "broken":
      return error(
        "never-violated",
        `this \`never\` does not hold: ${describeApproval(verdict.counterexample)}`,
        `${verdict.counterexample.decision.rule?.effect === "allow" ? "narrow that rule, or " : ""}${remedy}${because}`,
      );
    case "doubtful": {
      const by = typeof verdict.by === "string" ? verdict.by : describeRule(verdict.by.rule);
      return unproved(`${by} may approve calls like \`${describeExample(verdict.example)}\``, remedy);
    }
    case "out-of-budget":
      return unproved("the proof ran out of budget", `use fewer stars, or ${remedy}`);
    case "unfit":
      return unproved(
        "its pattern is not one for a single command, path, host or name",
        "leave out operators, redirects, input fields and `!`, and name the command itself",
      );
  }
}

export function describeApproval(counterexample: Counterexample): string {
  const { decision, mode } = counterexample;
  const call = `\`${describeExample(counterexample)}\``;
  const rule = decision.rule?.effect === "allow" ? decision.rule : undefined;
  const how = decision.classifier
    ? "is left to the classifier in auto mode, which may approve it"
    : rule
      ? `is approved by ${describeRule(rule)}`
      : `is approved in ${mode} mode: ${decision.reason}`;
  return `${call} ${how}`;
}

function describeRule(rule: Rule): string {
  return `\`${rule.native}\` (${placeOf(rule)})`;
}
