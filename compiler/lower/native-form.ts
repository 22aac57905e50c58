import { domainToASCII } from "node:url";
import type { Subject } from "../../grammar/ast.js";
import type { Effect } from "../../runtime/call.js";
import type { Scope } from "../../runtime/table/format.js";
import { joinRule } from "../native/rule-text.js";
import { readRule } from "../native/rule.js";
import type { PolicyRule, Selector } from "../policy.js";
import { commandRule, withRules } from "./commands.js";
import { negationsFor } from "./negations.js";
import { nativePath } from "./paths.js";
import type { Obstacle } from "./problems.js";

/** The native rules that say exactly what a policy's rule does, or why there are none. */
export type NativeForm = readonly string[] | Obstacle;

export function isObstacle(form: NativeForm | string): form is Obstacle {
  return typeof form === "object" && "because" in form;
}

const EVERY_CALL: Readonly<Record<Subject, string>> = {
  bash: "Bash",
  powershell: "PowerShell",
  read: "Read(//**)",
  edit: "Edit(//**)",
  fetch: "WebFetch",
  mcp: "mcp__*",
  agent: "Agent",
  skill: "Skill",
  tool: "*",
  native: "*",
};

export function nativeForm(rule: PolicyRule, scope: Scope, hasHook: boolean): NativeForm {
  const native = nativeSelector(rule, rule.effect, scope);
  if (isObstacle(native)) return native;
  if (rule.when.length > 0) return conditionForm(rule, native);
  if (rule.except.length > 0) return exceptionForm(rule, native, scope);
  const [words, ...moreWords] = rule.with;
  if (moreWords.length > 0) return { because: "a native rule cannot require two words in any order" };
  if (words) return withRules(rule.pattern ?? "*", words, hasHook);
  return findIneffective(rule, native) ?? [native];
}

/** The native spelling of a subject and pattern, clauses aside. The client may still ignore it: see `nativeForm`. */
export function nativeSelector(
  { subject, pattern }: Pick<Selector, "subject" | "pattern">,
  effect: Effect,
  scope: Scope,
): string | Obstacle {
  if (pattern === undefined) return EVERY_CALL[subject];
  switch (subject) {
    case "bash":
    case "powershell":
      return commandRule(subject === "bash" ? "Bash" : "PowerShell", pattern);
    case "read":
    case "edit": {
      const path = nativePath(pattern, effect, scope);
      return path === undefined ? unanchorable(pattern) : joinRule(subject === "read" ? "Read" : "Edit", path);
    }
    case "fetch":
      return joinRule("WebFetch", `domain:${/^[ -~]*$/.test(pattern) ? pattern : domainToASCII(pattern) || pattern}`);
    case "agent":
      return joinRule("Agent", pattern);
    case "skill":
      return joinRule("Skill", pattern.replace(/^([^*]*[^*: ])\*$/, "$1 *").replace(/:\*$/, "::*"));
    default:
      return pattern;
  }
}

function unanchorable(pattern: string): Obstacle {
  return {
    because: `user settings cannot pin \`${pattern}\` to the project root`,
    instead: `write \`${pattern.slice("./".length)}\` to match at any depth, or move the rule to the project's policy`,
    isFinal: true,
  };
}

/** Rules that the client would load and then never apply. */
function findIneffective({ subject, pattern = "*", effect }: PolicyRule, native: string): Obstacle | undefined {
  if (subject === "native") return undefined;
  const innerStar = subject === "agent" ? /.\*|\*./ : subject === "skill" ? /\*./ : undefined;
  if (innerStar?.test(pattern))
    return {
      because: `the client matches no globs in the name of ${subject === "agent" ? "an agent" : "a skill"}`,
      instead: "list the names",
    };
  // Subagents start without a rule, so the client loses nothing by ignoring this one.
  if (subject === "agent" && effect === "allow") return undefined;
  if (readRule({ native, effect }).length > 0) return undefined;
  return {
    because: `the client ignores \`${native}\` in its ${effect} list`,
    ...(effect === "allow" && { instead: "name each tool or server" }),
  };
}

function conditionForm(rule: PolicyRule, native: string): NativeForm {
  const obstacle = {
    because: "the client tests only one input field, with `=`, in a deny or ask rule for a whole tool",
  };
  const [condition, ...others] = rule.when;
  const isAlone = others.length === 0 && rule.with.length === 0 && rule.except.length === 0;
  if (
    rule.effect === "allow" ||
    condition?.input === undefined ||
    condition.negated ||
    !isAlone ||
    !/^[\w-]+$/.test(native)
  )
    return obstacle;
  const natives = condition.values.map((value) => joinRule(native, `${condition.input}:${value}`));
  const testsInput = (it: string) => readRule({ native: it, effect: rule.effect }).some(({ kind }) => kind === "input");
  if (natives.every(testsInput) && condition.values.every((value) => value === value.trim())) return natives;
  return { because: `the client cannot test \`${condition.input}\` of \`${native}\` for these values` };
}

function exceptionForm(rule: PolicyRule, native: string, scope: Scope): NativeForm {
  const { subject, effect } = rule;
  if (subject !== "read" && subject !== "edit")
    return { because: `a native \`${subject}\` rule cannot have an exception` };
  const spell = (pattern: string) => nativePath(pattern, effect, scope) ?? pattern;
  const natives = [native];
  for (const exception of rule.except) {
    const negations = negationsFor(spell(rule.pattern ?? "/"), spell(exception.value), effect);
    if (isObstacle(negations)) return exceptionObstacle(rule, negations);
    natives.push(...negations.map((negation) => joinRule(subject === "read" ? "Read" : "Edit", negation)));
  }
  return natives;
}

/** The hook sees neither `@file` mentions nor the files under a Grep, so it cannot stand in for a read deny. */
export function exceptionObstacle({ subject, effect }: PolicyRule, obstacle: Obstacle): Obstacle {
  return subject === "native" || (subject === "read" && effect === "deny") ? { ...obstacle, isFinal: true } : obstacle;
}
