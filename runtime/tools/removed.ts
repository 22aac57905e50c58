import type { Rule } from "../call.js";
import type { Matcher } from "../matcher.js";
import { currentName } from "./aliases.js";

/** The deny rule that takes a whole tool out of the model's view. `Monitor` goes with `Bash`, whose shell it uses. */
export function removingRule(rules: Matcher, tool: string): Rule | undefined {
  if (tool === "EndConversation") return undefined;
  return rules.tool("deny", currentName(tool)) ?? (tool === "Monitor" ? rules.tool("deny", "Bash") : undefined);
}
