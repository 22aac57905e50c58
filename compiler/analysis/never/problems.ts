import type { Rule } from "../../../runtime/call.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import { error } from "../../diagnostics/reporter.js";
import type { Invariant } from "../../policy.js";
import { describeExample, placeOf } from "../describe.js";
import type { Counterexample, Verdict } from "./verdict.js";

const REMEDY = "add a deny or ask rule with the same pattern";

export function problemOf(verdict: Verdict, { reason }: Invariant): Problem | undefined {
  const because = reason === undefined ? "" : `. Because: ${reason}`;
  const unproved = (why: string, help: string) =>
    error("never-unproved", `this \`never\` could not be proved: ${why}`, help + because);
  switch (verdict.kind) {
    case "proved":
      return undefined;
    case "broken":
      return broken(verdict.counterexample, because);
    case "doubtful": {
      const by = typeof verdict.by === "string" ? verdict.by : describeRule(verdict.by.rule);
      return unproved(`${by} may approve calls like \`${describeExample(verdict.example)}\``, REMEDY);
    }
    case "out-of-budget":
      return unproved("the proof ran out of budget", `use fewer stars, or ${REMEDY}`);
    case "unfit":
      return unproved(
        "its pattern is not one for a single command, path, host or name",
        "leave out operators, redirects, input fields and `!`, and name the command itself",
      );
  }
}

function broken(counterexample: Counterexample, because: string): Problem {
  const { decision, mode } = counterexample;
  const call = `\`${describeExample(counterexample)}\``;
  const rule = decision.rule?.effect === "allow" ? decision.rule : undefined;
  const how = decision.classifier
    ? "is left to the classifier in auto mode, which may approve it"
    : rule
      ? `is approved by ${describeRule(rule)}`
      : `is approved in ${mode} mode: ${decision.reason}`;
  const help = rule ? `narrow that rule, or ${REMEDY}` : REMEDY;
  return error("never-violated", `this \`never\` does not hold: ${call} ${how}`, help + because);
}

function describeRule(rule: Rule): string {
  return `\`${rule.native}\` (${placeOf(rule)})`;
}
