import type { Source } from "../../../core/index.js";
import { currentName } from "../../../patterns.js";

/** A native rule taken apart: `Tool` or `Tool(content)`. */
export interface RuleText {
  /** The current name, if the rule has a former one. */
  readonly tool: string;
  /** With the escapes of parentheses and backslashes removed. */
  readonly content?: string;
}

const TOOL_NAME = /^[\w*-]+$/;

/** Undefined for a malformed rule, which Claude Code skips. */
export function splitRule(native: string): RuleText | undefined {
  const open = native.indexOf("(");
  if (open < 0) return TOOL_NAME.test(native) ? { tool: currentName(native) } : undefined;
  const tool = native.slice(0, open);
  const content = native.slice(open + 1, -1);
  if (!TOOL_NAME.test(tool) || !native.endsWith(")") || content === "") return undefined;
  return { tool: currentName(tool), content: content.replaceAll(/\\([()\\])/g, "$1") };
}

export function joinRule(tool: string, content: string): string {
  // A lone backslash reads back as itself, unless it comes before a character that it would escape.
  return `${tool}(${content.replaceAll(/[()]|\\(?=[()\\]|$)/g, "\\$&")})`;
}

const FILE_TOOLS = new Set(["Read", "Edit", "Write", "Glob", "NotebookEdit"]);

/**
 * Why Claude Code skips a rule, in words that say what to do; undefined if it takes it. It is stricter with the rules of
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
