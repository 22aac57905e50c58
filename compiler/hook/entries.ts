import type { Rule } from "../../runtime/call.js";
import type { Scope } from "../../runtime/table/format.js";
import { isObstacle, nativeSelector } from "../lower/native-form.js";
import { isNegation } from "../lower/order.js";
import { readCommandPattern } from "../native/command-pattern.js";
import { type Pattern, readGlob } from "../native/pattern.js";
import { readRule } from "../native/rule.js";
import type { PolicyRule, Selector } from "../policy.js";
import type { Entry } from "./program.js";

/** What a rule's pattern matches, its clauses aside. The hook also heeds what the client would ignore. */
export function patternsOf(rule: PolicyRule, scope: Scope): Pattern[] {
  const { subject, pattern = "*", effect, except } = rule;
  // Only a bare allow stays a rule for the whole tool, which approves even what cannot be read.
  const isEveryCommand = subject === "bash" && pattern === "*" && (effect !== "allow" || except.length > 0);
  if (isEveryCommand) return [readCommandPattern("Bash", "*")];
  // The words of a `with` may follow a pattern that does not end in a star.
  return select(
    rule.with.length > 0 && !pattern.endsWith("*") ? { subject, pattern: `${pattern} *` } : rule,
    effect,
    scope,
  );
}

function select(selector: Pick<Selector, "subject" | "pattern">, effect: Rule["effect"], scope: Scope): Pattern[] {
  const { subject, pattern } = selector;
  if (pattern !== undefined && (subject === "agent" || subject === "skill")) {
    return [{ kind: "name", tool: subject === "agent" ? "Agent" : "Skill", glob: readGlob(pattern) }];
  }
  const native = nativeSelector(selector, effect, scope);
  if (isObstacle(native)) return [];
  const base = scope === "user" ? "~/.claude" : undefined;
  const patterns = readRule({ native, effect: subject === "tool" || subject === "mcp" ? "deny" : effect, base });
  return patterns.filter((it) => it.kind !== "input" && !(it.kind === "path" && it.negated));
}

/** `siblings` are the rules of the same statement, among which a `native` list may hold `!path` exceptions. */
export function toEntry(written: PolicyRule, rule: Rule, scope: Scope, siblings: readonly PolicyRule[]): Entry {
  const { subject, when } = written;
  const negations =
    subject === "native" ? siblings.flatMap(({ pattern = "" }) => (isNegation(pattern) ? pattern : [])) : [];
  const except = [...written.except.map(({ value }) => value), ...negations.map((native) => native.replace("!", ""))];
  return {
    rule,
    patterns: patternsOf(written, scope),
    ...(written.with.length > 0 && { with: written.with }),
    ...(when.length > 0 && { when }),
    ...(except.length > 0 &&
      (subject === "bash"
        ? { except }
        : { exceptions: except.flatMap((pattern) => select({ subject, pattern }, "deny", scope)) })),
  };
}
