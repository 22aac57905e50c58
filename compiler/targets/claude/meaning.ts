// What a rule in a settings file means, apart from how it is spelled.
import type { Effect, Scope } from "../../../runtime/core/index.js";
import type { Pattern } from "../../../runtime/targets/claude/rules/pattern.js";
import { readRule } from "../../../runtime/targets/claude/rules/rule.js";

/** Which list of which settings a rule is in. */
export interface Place {
  readonly effect: Effect;
  readonly scope: Scope;
}

/** What a rule matches. Claude Code treats `git log:*` and `git log *` alike, so they come out the same. */
export function meaningOf(native: string, { effect, scope }: Place): Pattern[] {
  return readRule({ native, effect, ...(scope === "user" && { base: "~/.claude" }) }).map((pattern) =>
    pattern.kind === "command" && pattern.form === "prefix" ? { ...pattern, form: "wildcard" } : pattern,
  );
}

/** The same for two rules that match the same. Rules that match nothing are told apart by their text. */
export function identityOf(native: string, place: Place): string {
  const patterns = meaningOf(native, place);
  return patterns.length > 0 ? JSON.stringify(patterns) : native;
}

export function policyPath(native: string, scope: Scope): string {
  if (native.startsWith("//")) return native.slice(1);
  if (native.startsWith("/")) return (scope === "user" ? "~/.claude" : ".") + native;
  return native.replace(/^\.\//, "");
}
