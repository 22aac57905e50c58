/* Rules in the syntax of the file at hand. */
import { quote } from "../../../grammar/quote.js";
import type { Effect } from "../../../runtime/core/index.js";
import { joinRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import type { Location } from "../../diagnostics/diagnostic.js";
import { commandRule } from "../../targets/claude/lower/print.js";
import { describeCondition } from "../../policy/conditions.js";
import { listOf, plural, truncate } from "../../text.js";
import type { WrittenRule } from "../context/rules.js";

const LONGEST_SHOWN = 100;

export function code(text: string): string {
  return `\`${truncate(text, LONGEST_SHOWN)}\``;
}

/** The rule as a message names it. */
export function show(rule: WrittenRule): string {
  const { origin, isNative, native, content, condition } = rule;
  if (condition) return code(describeCondition({ ...condition, values: [content ?? "*"] }));
  if (isNative || !origin) return code(native);
  const that = origin.that ? ` that ${listOf(origin.that)}` : "";
  if (origin.pattern === undefined) return code(`${origin.subject} all${that}`);
  return code(origin.subject === "mcp" ? native : `${origin.subject} ${quote(content ?? origin.pattern)}${that}`);
}

/** Another rule than the one that a finding is on, with its place. */
export function cite(rule: WrittenRule, from: Location): string {
  return `the ${rule.effect} rule ${show(rule)} (${place(rule.location, from)})`;
}

export function citeAll([first, ...rest]: readonly WrittenRule[], from: Location): string {
  return `${first ? cite(first, from) : ""}${rest.length > 0 ? ` and ${plural(rest.length, "other")}` : ""}`;
}

export function place({ file, line }: Location, from: Location): string {
  return file === from.file ? `line ${line}` : `${file}:${line}`;
}

/** What goes between this rule's quotes to give it another pattern. */
export function withContent(rule: WrittenRule, content: string): string {
  return rule.isNative ? joinRule(rule.tool, content) : content;
}

/** A new rule on a command, for the file that `near` is in. */
export function commandGuard(near: WrittenRule, effect: Effect, pattern: string): string {
  return code(near.origin ? `${effect} bash ${quote(pattern)}` : commandRule("Bash", pattern));
}
