import { PATH_TOOLS } from "../../checks/tables/tools.js";
import { findFlaw } from "../../resolve/flaws.js";
import { rejection } from "../rejected.js";
import { splitRule } from "../rule-text.js";
import type { Place } from "./importing.js";
import { policyPath } from "./spelling.js";
import { meaningOf } from "./trial.js";

const BAD_PATH = "no path is spelled this way (`..`, a variable, a drive, a backslash or a broken glob)";

const CAUSES_BY_TOOL = new Map([
  ...[...PATH_TOOLS].map(
    ([tool, kin]) => [tool, `the client looks for these paths in \`${kin.toLowerCase()}\` rules only`] as const,
  ),
  ["Read", BAD_PATH],
  ["Edit", BAD_PATH],
  ["WebFetch", "the client matches only `domain:` and a host name"],
  ["Agent", "the client matches an agent's name in deny rules only"],
  ["Skill", "the client matches no skill's name in ask rules"],
]);

/** Why a well-formed rule does nothing, if it does nothing. */
export function whyDead(native: string, place: Place): string | undefined {
  const { tool = "", content } = splitRule(native) ?? {};
  // Subagents start without a rule, so this one says what happens anyway.
  if (tool === "Agent" && place.effect === "allow") return undefined;
  const patterns = meaningOf(native, place);
  if (patterns.some(({ kind }) => kind === "path")) return isImpossible(content ?? "", place) ? BAD_PATH : undefined;
  if (patterns.length > 0) return undefined;
  if (tool !== "WebFetch" && rejection(native)) return "the client rejects this pattern for this tool";
  if (content === undefined || content === "*") return "the client allows by a glob only within one MCP server";
  return CAUSES_BY_TOOL.get(tool) ?? "the client matches no pattern for this tool";
}

/** A path that starts with a variable or a drive is a valid glob, but no real path looks like it. */
function isImpossible(content: string, { scope }: Place): boolean {
  return /^(?:[$%]|[a-z]:)/i.test(content) && findFlaw("read", policyPath(content, scope)) !== undefined;
}
