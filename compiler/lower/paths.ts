import type { Effect } from "../../runtime/call.js";
import type { Scope } from "../../runtime/table/format.js";
import { readPathRule } from "../native/path-rule.js";

/** What goes between the parentheses of `Read(…)` or `Edit(…)`. Undefined where the scope has no exact spelling. */
export function nativePath(pattern: string, effect: Effect, scope: Scope): string | undefined {
  const [, start, rest = ""] = /^(~(?=\/|$)|\.(?=\/|$)|(?=\/))?\/*(.*)$/s.exec(pattern) ?? [];
  const below = rest === "" ? "**" : rest;
  if (pattern.startsWith("/")) return `//${below}`;
  if (start === "~") return `~/${below}`;
  // A lone star would name the whole tool.
  if (start === undefined) return pattern === "*" ? "**" : pattern;
  if (scope !== "user") return `/${below}`;
  // In user settings a single slash starts at `~/.claude`, so only a relative pattern that does not float will do.
  return below === "**" || /\/./.test(readPathRule(below, effect).gitignore) ? below : undefined;
}
