import { quote } from "../../grammar/quote.js";
import { splitRule } from "../../runtime/targets/claude/rules/rule-text.js";
import { type Check, deadSeverity, eachPattern } from "./check.js";
import type { CheckContext } from "./context/context.js";
import type { WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { inCommand } from "./foreign/commands.js";
import { inField, inName, inText } from "./foreign/texts.js";
import type { Mistake } from "./foreign/mistake.js";
import { inPath } from "./foreign/paths.js";
import { KNOWN_TOOLS, PATH_TOOLS } from "./tables/tools.js";

export const foreignSyntax: Check = {
  slug: "foreign-syntax",
  summary: "A pattern is written as a whole native rule, a regular expression, a list or a quotation.",
  isConclusive: true,
  run: eachPattern((rule, context) => {
    const mistake = (rule.condition && inField(rule.condition)) ?? inContent(rule, context);
    if (!mistake) return undefined;
    const { why, help, meant, mayBeLiteral } = mistake;
    const literal =
      mayBeLiteral && rule.origin ? "; if it is meant as written, add `# permc-ignore foreign-syntax`" : "";
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} never matches: ${why}`,
      help: help + literal,
      fix: meant === undefined ? undefined : repairGuard(rule, withContent(rule, meant)),
    };
  }),
};

function inContent(rule: WrittenRule, context: CheckContext): Mistake | undefined {
  const { tool, content, condition, origin } = rule;
  // A param is literal text, whatever it looks like.
  if (content === undefined || origin?.hasParam) return undefined;
  if (condition && tool === "") return inText(condition, content);
  return wholeRule(rule, content) ?? inPattern(rule, content, context);
}

function inPattern(rule: WrittenRule, content: string, context: CheckContext): Mistake | undefined {
  const { tool } = rule;
  if (tool === "Bash" || tool === "PowerShell") return inCommand(content);
  if (tool === "Read" || tool === "Edit") return inPath(rule, content, (name) => context.projectHas(name));
  return (tool === "Agent" || tool === "Skill") && !content.includes(":") ? inName(content) : undefined;
}

/** `bash "Bash(git reset *)"`, as pasted from a settings file. */
function wholeRule(rule: WrittenRule, content: string): Mistake | undefined {
  const inner = splitRule(content);
  if (inner?.content === undefined) return undefined;
  const isSameTool = (PATH_TOOLS.get(inner.tool) ?? inner.tool).toLowerCase() === rule.tool.toLowerCase();
  if (!isSameTool && !KNOWN_TOOLS.has(inner.tool)) return undefined;
  const why = `${code(`${inner.tool}(…)`)} is taken as part of the pattern`;
  // A leading slash means something else in a policy's paths.
  if (!isSameTool || (!rule.isNative && inner.content.startsWith("/"))) {
    return { why, help: `write ${code(rule.origin ? `${rule.effect} native ${quote(content)}` : content)}` };
  }
  const meant = rule.isNative ? inner.content : inner.content.replace(/:\*$/, " *");
  return { why, help: `write ${code(withContent(rule, meant))}`, meant };
}
