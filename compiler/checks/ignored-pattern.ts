import { type Check, deadSeverity, eachPattern, type Fault } from "./check.js";
import { patternOf, testsNoField, type WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";

export const ignoredPattern: Check = {
  slug: "ignored-pattern",
  summary: "Claude Code makes nothing of what is between this rule's parentheses.",
  isConclusive: true,
  run: eachPattern((rule) => {
    const { isNative, content } = rule;
    if (content === undefined) return undefined;
    return mainField(rule, content) ?? (isNative ? (padding(rule, content) ?? unused(rule)) : undefined);
  }),
};

const COMMAND_FIELDS = ["command", "cmd", "pattern", "prefix", "regex"];
const PATH_FIELDS = ["file_path", "filePath", "path", "file", "pattern", "glob", "regex"];

/** What people call the field that a tool's pattern is about. */
const MAIN_FIELDS = new Map([
  ["Bash", COMMAND_FIELDS],
  ["PowerShell", COMMAND_FIELDS],
  ["Read", PATH_FIELDS],
  ["Edit", PATH_FIELDS],
  ["Agent", ["subagent_type"]],
  ["Skill", ["skill", "name"]],
]);

function mainField(rule: WrittenRule, content: string): Fault | undefined {
  // `command:*` is the prefix rule for the program `command`.
  const [, field = "", , value] = /^(\w+)(?::(?!\*$)| ?=) ?(["']?)(.+)\2$/s.exec(content) ?? [];
  if (value === undefined || !MAIN_FIELDS.get(rule.tool)?.includes(field)) return undefined;
  if (rule.patterns.length === 0 || patternOf(rule, "input")) return undefined;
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
  if ((patterns.length > 0 && !testsNoField(rule)) || tool === "Cd" || (effect === "allow" && tool === "Agent"))
    return undefined;
  const isNamed = tool === "Agent" || tool === "Skill";
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} does nothing: ${code(tool)} takes no such pattern in the ${effect} list`,
    help: `write ${code(tool)} alone for every call${isNamed ? ", or move the rule to the deny list" : ""}`,
  };
}
