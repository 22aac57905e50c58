import { suggest } from "../../grammar/suggest.js";
import { type Check, deadSeverity, eachRule, type Fault } from "./check.js";
import type { WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code } from "./findings/spelling.js";
import { FOREIGN_TOOLS, KNOWN_TOOLS, PATH_TOOLS, RETIRED_TOOLS } from "./tables/tools.js";

export const unknownTool: Check = {
  slug: "unknown-tool",
  summary: "A rule names a tool that Claude Code does not have.",
  isConclusive: true,
  run: eachRule((rule) => {
    const { tool, content } = rule;
    if (tool.includes("*")) return rule.effect === "allow" ? undefined : miscasedGlob(rule);
    if (isToolName(tool) || (PATH_TOOLS.has(tool) && content !== undefined)) return undefined;
    const successor = RETIRED_TOOLS.get(tool);
    if (!successor) return unheardOf(rule);
    const help = `remove the rule; ${code(successor)} does that work now`;
    return { severity: "warning", message: `Claude Code no longer has a tool ${code(tool)}`, help };
  }),
};

/** An MCP tool's own name may end in `__`, but it may not be empty. */
function isToolName(name: string): boolean {
  return KNOWN_TOOLS.has(name) || /^mcp__(?!(?:(?!__).)*__$)./.test(name);
}

/** A glob whose start is that of a tool's name only if case is ignored, such as `web*`. */
function miscasedGlob(rule: WrittenRule): Fault | undefined {
  const [start = ""] = rule.tool.split("*");
  const names = [...KNOWN_TOOLS, "mcp__"];
  if (names.some((name) => name.startsWith(start)) || start.startsWith("mcp__")) return undefined;
  const near = names.find((name) => name.toLowerCase().startsWith(start.toLowerCase()));
  if (near === undefined && !/^mcp/i.test(start)) return undefined;
  if (near === undefined) return unheardOf(rule);
  const meant = near.slice(0, start.length) + rule.native.slice(start.length);
  const message = `${code(rule.tool)} matches no tool, since names are case-sensitive`;
  return { severity: deadSeverity(rule), message, help: `write ${code(meant)}`, fix: repairGuard(rule, meant) };
}

/** A name that is close to none may be a tool of a newer client, so it is only a warning. */
function unheardOf(rule: WrittenRule): Fault {
  const message = `Claude Code has no tool ${code(rule.tool)}, so this rule does nothing`;
  if (/^mcp/i.test(rule.tool)) {
    const form = rule.isNative ? "mcp__server__tool" : 'mcp "server" ["tool"]';
    return { severity: deadSeverity(rule), message, help: `an MCP tool is written ${code(form)}` };
  }
  const meant = FOREIGN_TOOLS.get(rule.tool.toLowerCase().replaceAll(/[_-]/g, "")) ?? suggest(rule.tool, KNOWN_TOOLS);
  if (!meant) return { severity: "warning", message, help: "correct the name, or remove the rule" };
  const fix = repairGuard(rule, rule.native.replace(/^[^(]+/, meant));
  return { severity: deadSeverity(rule), message, help: `did you mean ${code(meant)}?`, fix };
}
