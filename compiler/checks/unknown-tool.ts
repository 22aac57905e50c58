import { suggest } from "../../grammar/suggest.js";
import { type Check, deadSeverity, eachPattern, type Fault } from "./check.js";
import type { CheckContext } from "./context/context.js";
import type { WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { BUILT_IN_AGENTS, FOREIGN_TOOLS, KNOWN_TOOLS, PATH_TOOLS, RETIRED_TOOLS } from "./tables/tools.js";

export const unknownTool: Check = {
  slug: "unknown-tool",
  summary: "A rule names a tool or a subagent that Claude Code does not have.",
  isConclusive: true,
  run: eachPattern((rule, context) => {
    if (rule.tool === "Agent") return miscasedAgent(rule, context);
    return rule.condition ? undefined : badToolName(rule);
  }),
};

function badToolName(rule: WrittenRule): Fault | undefined {
  const { tool, content } = rule;
  if (tool.includes("*")) return rule.effect === "allow" ? undefined : miscasedGlob(rule);
  if (isToolName(tool) || (PATH_TOOLS.has(tool) && content !== undefined)) return undefined;
  const successor = RETIRED_TOOLS.get(tool);
  if (!successor) return unheardOf(rule);
  const help = `remove the rule; ${code(successor)} does that work now`;
  return { severity: "warning", message: `Claude Code no longer has a tool ${code(tool)}`, help };
}

/**
 * A rule has to spell a subagent's name exactly. Any other name may be that of a user's or a plugin's subagent, and
 * other coding agents have their own, such as `explore`.
 */
function miscasedAgent(rule: WrittenRule, context: CheckContext): Fault | undefined {
  const { content, effect, condition } = rule;
  if (content === undefined || (effect === "allow" && !condition)) return undefined;
  const names = [...BUILT_IN_AGENTS, ...context.project.agents()];
  const fold = (name: string) => name.toLowerCase().replaceAll(/[ _-]/g, "");
  const meant = names.includes(content) ? undefined : names.find((name) => fold(name) === fold(content));
  if (
    meant === undefined ||
    context.layers.some(({ compiled }) => compiled?.policy.targets.includes("claude") === false)
  )
    return undefined;
  const isBeside = (it: WrittenRule) => it.tool === "Agent" && it.content === meant && it.effect === effect;
  if (context.ownPatterns.some(isBeside)) return undefined;
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} misses the subagent ${code(meant)}, since a name has to match exactly`,
    help: `write ${code(withContent(rule, meant))}, beside this name if another subagent has it`,
  };
}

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

/** Programs name their own tools as `run_command`, and Claude Code names none so. */
export function isOwnToolName(name: string): boolean {
  return /^(?!mcp)[a-z]+_/.test(name);
}

/** A name that is close to none may be a tool of a newer client, so it is only a warning. */
function unheardOf(rule: WrittenRule): Fault {
  const message = `Claude Code has no tool ${code(rule.tool)}, so this rule does nothing`;
  if (/^mcp/i.test(rule.tool)) {
    const form = rule.isNative ? "mcp__server__tool" : 'mcp "server" ["tool"]';
    return { severity: deadSeverity(rule), message, help: `an MCP tool is written ${code(form)}` };
  }
  const foreign = FOREIGN_TOOLS.get(rule.tool.toLowerCase().replaceAll(/[_-]/g, ""));
  const meant = foreign ?? suggest(rule.tool, KNOWN_TOOLS);
  if (!meant) return { severity: "warning", message, help: "correct the name, or remove the rule" };
  // A program may have a tool of that name, whose guard a fix would take away.
  if (!rule.isNative && (foreign !== undefined || isOwnToolName(rule.tool))) {
    const help = `did you mean ${code(meant)}? For a tool of your own program, put \`# permc-ignore unknown-tool\` above the rule`;
    return { severity: deadSeverity(rule), message, help };
  }
  const fix = repairGuard(rule, rule.native.replace(/^[^(]+/, meant));
  return { severity: deadSeverity(rule), message, help: `did you mean ${code(meant)}?`, fix };
}
