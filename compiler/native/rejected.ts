import type { Source } from "../../runtime/call.js";
import { splitRule } from "./rule-text.js";

const FILE_TOOLS = new Set(["Read", "Edit", "Write", "Glob", "NotebookEdit"]);

/**
 * Why the client skips a rule, in words that say what to do; undefined if it takes it. It is stricter with the rules of
 * settings files than with those from the command line or a running session.
 */
export function rejection(native: string, source?: Source): string | undefined {
  const text = splitRule(native);
  if (!text) return 'a rule is a string of the form `"Tool"` or `"Tool(pattern)"`';
  const { tool, content } = text;
  if (content === undefined || source === "cli" || source === "session") return undefined;
  if (tool.startsWith("mcp__") && content === "*") return "leave out the `(*)`";
  if (FILE_TOOLS.has(tool) && content.includes(":*")) return "`:*` belongs in Bash rules only: use `*` or `**`";
  if (tool === "WebSearch" && content !== "*" && /[*?]/.test(content)) return "a WebSearch rule takes no wildcard";
  const isDomain = content === "*" || (content.startsWith("domain:") && !content.includes("://"));
  return tool === "WebFetch" && !isDomain ? "write it as `WebFetch(domain:example.com)`" : undefined;
}
