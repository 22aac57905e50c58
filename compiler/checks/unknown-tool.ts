import { suggest } from "../../grammar/suggest.js";
import { type Check, deadSeverity, eachRule, type Fault } from "./check.js";
import { repairGuard } from "./findings/fixes.js";
import { code } from "./findings/spelling.js";
import type { WrittenRule } from "./scene/rules.js";
import { KNOWN_TOOLS, PATH_TOOLS, RETIRED_TOOLS } from "./tables/tools.js";

export const unknownTool: Check = {
  slug: "unknown-tool",
  summary: "A rule names a tool that the client does not have.",
  isConclusive: true,
  run: eachRule((rule) => {
    const { tool, content } = rule;
    if (isToolName(tool) || (PATH_TOOLS.has(tool) && content !== undefined)) return undefined;
    const successor = RETIRED_TOOLS.get(tool);
    if (!successor) return unheardOf(rule);
    const help = `remove the rule; ${code(successor)} does that work now`;
    return { severity: "warning", message: `the client no longer has a tool ${code(tool)}`, help };
  }),
};

function isToolName(name: string): boolean {
  return KNOWN_TOOLS.has(name) || name.startsWith("mcp__") || name.includes("*");
}

/** A name that is close to none may be a tool of a newer client, so it is only a warning. */
function unheardOf(rule: WrittenRule): Fault {
  const message = `the client has no tool ${code(rule.tool)}, so this rule does nothing`;
  if (/^mcp/i.test(rule.tool)) {
    const form = rule.isNative ? "mcp__server__tool" : 'mcp "server" ["tool"]';
    return { severity: deadSeverity(rule), message, help: `an MCP tool is written ${code(form)}` };
  }
  const meant = suggest(rule.tool, KNOWN_TOOLS);
  if (!meant) return { severity: "warning", message, help: "correct the name, or remove the rule" };
  const fix = repairGuard(rule, rule.native.replace(/^[^(]+/, meant));
  return { severity: deadSeverity(rule), message, help: `did you mean ${code(meant)}?`, fix };
}
