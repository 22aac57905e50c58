import type { Input } from "../../../core/index.js";

/** An input field as `Tool(field:value)` rules see it. They never match an object or a list. */
export function inputText(value: unknown): string | undefined {
  if (typeof value === "string") return value.trim();
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

/** Rules see an input after Claude Code has filled in its defaults. */
export function withDefaults(tool: string, input: Input): Input {
  return tool === "Edit" ? { replace_all: false, ...input } : input;
}

export { stringField } from "../../../call.js";
