import { quote } from "../../grammar/quote.js";
import type { Decision } from "../../runtime/call.js";
import type { CommandPattern } from "../../runtime/targets/claude/rules/pattern.js";
import { callOf } from "../calls.js";
import { at, type Check, type Finding } from "./check.js";
import { operatorOf } from "./compound-rule.js";
import type { CheckContext } from "./context/context.js";
import { bash, bashPattern, exampleCommand, examplePath } from "./context/examples.js";
import type { WrittenRule } from "./context/rules.js";
import { type Respelling, respellings } from "./findings/respellings.js";
import { cite, code, commandGuard, show } from "./findings/spelling.js";

interface Leak extends Respelling {
  readonly outcome: Decision;
}

/**
 * Every native deny rule has some way around it, so only two kinds deserve a warning: one that the sources go on to
 * approve, and one that a model writes with no thought of getting past a rule. The rest still meet a prompt.
 */
export const leakyDeny: Check = {
  slug: "leaky-deny",
  summary: "A common respelling of a denied command gets past the rule.",
  run(context) {
    const allows = new Map(context.ownRules.filter(({ effect }) => effect === "allow").map((it) => [it.native, it]));
    const denies = context.rules.filter(({ effect, hasSecret }) => effect === "deny" && !hasSecret);
    return denies.flatMap((rule) => {
      const leak = worstLeak(rule, context);
      if (!leak) return rule.document.isOwn ? globLeak(rule, context) : [];
      return report(rule, leak, allows.get(leak.outcome.rule?.native ?? ""));
    });
  },
};

/** No real command can be made of `* push` or of `git reset -*-hard`. */
function hasStarInName({ glob: { literals } }: CommandPattern): boolean {
  return literals[0] === "" || / -\S*\*\S/.test(literals.join("*"));
}

function worstLeak(rule: WrittenRule, context: CheckContext): Leak | undefined {
  const pattern = bashPattern(rule);
  // A respelling may add operands, and so rightly fall outside a `that` or a `when`.
  const isNarrowed = rule.origin?.that ?? rule.origin?.when[0];
  if (!pattern || isNarrowed || hasStarInName(pattern) || operatorOf(rule) !== undefined) return undefined;
  const command = [exampleCommand(pattern), ...(rule.origin?.with.map(([word]) => word) ?? [])].join(" ");
  if (!["hook", "deny"].includes(context.decide(bash(command)).step)) return undefined;
  const leaks = respellings(command, pattern.form !== "exact")
    .map((respelling) => ({ ...respelling, outcome: context.decide(bash(respelling.command)) }))
    .filter(({ outcome }) => outcome.decision === "allow" || (outcome.decision === "ask" && outcome.step !== "hook"));
  const worst = leaks.find(({ outcome }) => outcome.decision === "allow") ?? leaks[0];
  // One finding names every rule that is missing, so that following it does not just bring up the next.
  return worst?.patterns.length ? { ...worst, patterns: leaks.flatMap(({ patterns }) => patterns) } : worst;
}

/** A guard from `std/` or a package is not the user's to change, but their allow rule that opens it is. */
function report(rule: WrittenRule, leak: Leak, approver: WrittenRule | undefined): Finding[] {
  const isApproved = leak.outcome.decision === "allow";
  const command = code(leak.command);
  if (!rule.document.isOwn) {
    if (!isApproved || !approver) return [];
    const message = `${show(approver)} approves ${command}, which gets past ${cite(rule, approver.location)}`;
    return [
      at(approver.location, { severity: "warning", message, help: `narrow this rule, or ${hookHelp(approver)}` }),
    ];
  }
  const by = approver ? cite(approver, rule.location) : leak.outcome.step === "mode" ? "the mode" : "an allow rule";
  const message = `${command} gets past ${show(rule)}${isApproved ? `, and ${by} approves it` : leak.outcome.classifier ? " to the classifier" : " to a prompt"}`;
  const severity = isApproved || (leak.isEveryday && leak.outcome.step !== "ask") ? "warning" : "info";
  return [at(rule.location, { severity, message, help: remedy(rule, leak) })];
}

function remedy(rule: WrittenRule, { patterns, flagged }: Leak): string {
  if (patterns.length === 0) return hookHelp(rule);
  if (rule.origin && flagged)
    return `write \`deny bash ${quote(`${flagged.name} *`)} with [${flagged.flags.map(quote).join(", ")}]\``;
  return `add ${patterns.map((pattern) => commandGuard(rule, "deny", pattern)).join(", ")}`;
}

function hookHelp({ origin }: WrittenRule): string {
  return `${origin ? "add `enforce hook`, which" : "use a policy with `enforce hook` (`permc init`), which"} reads what a command does`;
}

/** No native rule can stop this one, so it is information although it is approved. */
function globLeak(rule: WrittenRule, context: CheckContext): Finding[] {
  const path = rule.tool === "Read" && !context.hooked ? examplePath(rule) : undefined;
  if (path === undefined || path.includes(" ") || context.decide(callOf("read", path)).decision !== "deny") return [];
  const command = `cat ${path.replace(/[^/]{1,2}(?<=[^/]{3})$|.$/, "*")}`;
  if (context.decide(bash(command)).decision !== "allow") return [];
  const message = `${code(command)} reads ${code(path)} in spite of ${show(rule)}`;
  return [at(rule.location, { severity: "info", message, help: hookHelp(rule) })];
}
