import { type Check, deadSeverity, eachRule, type Fault } from "./check.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { patternOf, type WrittenRule } from "./scene/rules.js";

export const ignoredPattern: Check = {
  slug: "ignored-pattern",
  summary: "The client makes nothing of what is between this rule's parentheses.",
  isConclusive: true,
  run: eachRule((rule) => {
    const { isNative, content } = rule;
    if (!isNative || content === undefined) return undefined;
    return mainField(rule, content) ?? padding(rule, content) ?? unused(rule);
  }),
};

function mainField(rule: WrittenRule, content: string): Fault | undefined {
  const [, field, value] = /^(command|file_path): ?(?!\*$)(.+)$/s.exec(content) ?? [];
  if (field === undefined || value === undefined || rule.patterns.length === 0) return undefined;
  const meant = withContent(rule, value);
  const message = `${show(rule)} never matches: a rule cannot name the tool's main field, ${code(field)}`;
  return { severity: deadSeverity(rule), message, help: `write ${code(meant)}`, fix: repairGuard(rule, meant) };
}

function padding(rule: WrittenRule, content: string): Fault | undefined {
  const trimmed = content.trim();
  if (patternOf(rule, "command")?.form !== "exact" || trimmed === content || trimmed === "") return undefined;
  const meant = withContent(rule, trimmed);
  const message = `${show(rule)} never matches: a rule without a star is compared with its outer spaces`;
  return { severity: deadSeverity(rule), message, help: `write ${code(meant)}`, fix: repairGuard(rule, meant) };
}

function unused(rule: WrittenRule): Fault | undefined {
  const { tool, effect, patterns } = rule;
  // Subagents start without a rule, so nothing is lost; and `Cd` rules are about the user's moves, not about calls.
  if (patterns.length > 0 || tool === "Cd" || (effect === "allow" && tool === "Agent")) return undefined;
  const isNamed = tool === "Agent" || tool === "Skill";
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} does nothing: ${code(tool)} takes no such pattern in the ${effect} list`,
    help: `write ${code(tool)} alone for every call${isNamed ? ", or move the rule to the deny list" : ""}`,
  };
}
