import type { Input } from "../call.js";

/** An input field as `Tool(field:value)` rules see it. They never match an object or a list. */
export function inputText(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

export function stringField(input: Input, field: string): string | undefined {
  const value = input[field];
  return typeof value === "string" ? value : undefined;
}
