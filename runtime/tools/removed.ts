import type { Rule } from "../call.js";
import type { Matcher } from "../matcher.js";

/** The deny rule that takes a whole tool out of the model's view. No rule removes `EndConversation`. */
export function removingRule(rules: Matcher, tool: string): Rule | undefined {
  return tool === "EndConversation" ? undefined : rules.tool("deny", tool);
}
