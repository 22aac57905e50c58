import { readGlob, type Rule, type Scope } from "../../../../runtime/core/index.js";
import type { Pattern } from "../../../../runtime/targets/claude/rules/pattern.js";
import { readCommandPattern, readRule } from "../../../../runtime/targets/claude/rules/rule.js";
import type { PolicyRule, Selector } from "../../../policy/policy.js";
import { isObstacle, nativeSelector } from "./native-form.js";

/** What a rule's pattern matches, its clauses aside. The hook also heeds what Claude Code would ignore. */
export function patternsOf(rule: PolicyRule, scope: Scope): Pattern[] {
  const { subject, pattern = "*", effect, except } = rule;
  // Only a bare allow stays a rule for the whole tool, which approves even what cannot be read.
  const isEveryCommand =
    subject === "bash" && pattern === "*" && (effect !== "allow" || except.length > 0 || rule.that !== undefined);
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
