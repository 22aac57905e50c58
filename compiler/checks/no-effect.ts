// Native rules that Claude Code loads and never applies.
import { rejection, splitRule } from "../../runtime/targets/claude/rules/rule-text.js";
import { findFlaw } from "../policy/flaws.js";
import { meaningOf, type Place, policyPath } from "../targets/claude/meaning.js";
import { PATH_TOOLS } from "./tables/tools.js";

/** How the comment starts with which `import` marks such a rule. */
export const NO_EFFECT = "No effect:";

const BAD_PATH = "no path is spelled this way (`..`, a variable, a drive, a backslash or a broken glob)";

const CAUSES_BY_TOOL = new Map([
  ...[...PATH_TOOLS].map(
    ([tool, kin]) => [tool, `Claude Code looks for these paths in \`${kin.toLowerCase()}\` rules only`] as const,
  ),
  ["Read", BAD_PATH],
  ["Edit", BAD_PATH],
  ["WebFetch", "Claude Code matches only `domain:` and a host name"],
  ["Agent", "Claude Code matches an agent's name in deny rules only"],
  ["Skill", "Claude Code matches no skill's name in ask rules"],
]);

/** Why a well-formed rule does nothing, if it does nothing. */
export function whyDead(native: string, place: Place): string | undefined {
  const { tool = "", content } = splitRule(native) ?? {};
  // Subagents start without a rule, so this one says what happens anyway.
  if (tool === "Agent" && place.effect === "allow") return undefined;
  const patterns = meaningOf(native, place);
  if (patterns.some(({ kind }) => kind === "path")) return isImpossible(content ?? "", place) ? BAD_PATH : undefined;
  if (patterns.length > 0) return undefined;
  if (tool !== "WebFetch" && rejection(native)) return "Claude Code rejects this pattern for this tool";
  if (content === undefined || content === "*") return "Claude Code allows by a glob only within one MCP server";
  return CAUSES_BY_TOOL.get(tool) ?? "Claude Code matches no pattern for this tool";
}

/** A path that starts with a variable or a drive is a valid glob, but no real path looks like it. */
function isImpossible(content: string, { scope }: Place): boolean {
  return /^(?:[$%]|[a-z]:)/i.test(content) && findFlaw("read", policyPath(content, scope)) !== undefined;
}
