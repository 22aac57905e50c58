import { currentName } from "../../runtime/tools/aliases.js";

/** A native rule taken apart: `Tool` or `Tool(content)`. */
export interface RuleText {
  /** The current name, if the rule has a former one. */
  readonly tool: string;
  /** With the escapes of parentheses and backslashes removed. */
  readonly content?: string;
}

const TOOL_NAME = /^[\w*-]+$/;

/** Undefined for a malformed rule, which the client skips. */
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
