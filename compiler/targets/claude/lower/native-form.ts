// Decides which native rules say exactly what one rule of a policy says, or why none can.
import type { Effect, Scope } from "../../../../runtime/core/index.js";
import { readRule } from "../../../../runtime/targets/claude/rules/rule.js";
import { joinRule } from "../../../../runtime/targets/claude/rules/rule-text.js";
import type { PolicyRule, Selector } from "../../../policy/policy.js";
import { waivesWhole } from "../../../policy/waiver-reach.js";
import { negationsFor } from "./negations.js";
import { commandRule, nativePath, printRule, readsBack } from "./print.js";
import type { Obstacle } from "./problems.js";

/** The native rules that say exactly what a policy's rule does, or why there are none. */
export type NativeForm = readonly string[] | Obstacle;

export function isObstacle(form: NativeForm | string): form is Obstacle {
  return typeof form === "object" && "because" in form;
}

export function nativeForm(rule: PolicyRule, scope: Scope, hasHook: boolean): NativeForm {
  const native = nativeSelector(rule, rule.effect, scope);
  if (isObstacle(native)) return native;
  const waived = waivedForm(rule, hasHook);
  if (waived) return waived;
  if (rule.effect === "allow" && rule.with.length > 0)
    return { because: "a native rule cannot tell whether a word takes effect" };
  if (rule.that) return { because: "a native rule matches the text of a command, not what it does" };
  if (rule.when.length > 0) return conditionForm(rule, native);
  if (rule.except.length > 0) return exceptionForm(rule, native, scope);
  const [words, ...moreWords] = rule.with;
  if (moreWords.length > 0) return { because: "a native rule cannot require two words in any order" };
  if (words) return withForm(rule, words, scope, hasHook);
  // Subagents start without a rule, so nothing is lost where Claude Code ignores this one.
  const isNeedless = rule.subject === "agent" && rule.effect === "allow";
  if (isNeedless) return findGlobInName(rule) ?? [native];
  return findGlobInName(rule) ?? findIgnored(rule, native) ?? findMisread(rule, native, scope) ?? [native];
}

/**
 * A rule that is waived whole is in no list. A waiver with a date leaves the rule to the hook, which alone can tell the
 * day. But a read is approved without any rule, so there the native rule stays, and the hook ends its exception.
 */
function waivedForm(rule: PolicyRule, hasHook: boolean): NativeForm | undefined {
  const waivers = rule.except.flatMap(({ waiver }) => waiver ?? []);
  const whole = waivers.filter((waiver) => waivesWhole(waiver, rule));
  if (whole.some(({ until }) => until === undefined)) return [];
  const keepsNativeRule = hasHook && rule.subject === "read" && whole.length === 0;
  if (keepsNativeRule || waivers.every(({ until }) => until === undefined)) return undefined;
  return { because: "Claude Code's own rules cannot end on a date", instead: "remove `until`" };
}

/** The native rule for a subject and pattern, clauses aside. Claude Code may still ignore it: see `nativeForm`. */
export function nativeSelector(
  { subject, pattern }: Pick<Selector, "subject" | "pattern">,
  effect: Effect,
  scope: Scope,
): string | Obstacle {
  return printRule(subject, pattern, effect, scope) ?? unanchorable(pattern ?? "");
}

function unanchorable(pattern: string): Obstacle {
  return {
    because: `user settings cannot pin \`${pattern}\` to the project root`,
    instead: `write \`${pattern.slice("./".length)}\` to match at any depth, or move the rule to the project's policy`,
    isFinal: true,
  };
}

function findGlobInName({ subject, pattern = "*" }: PolicyRule): Obstacle | undefined {
  const innerStar = subject === "agent" ? /.\*|\*./ : subject === "skill" ? /\*./ : undefined;
  if (!innerStar?.test(pattern)) return undefined;
  return {
    because: `Claude Code matches no globs in the name of ${subject === "agent" ? "an agent" : "a skill"}`,
    instead: "list the names",
  };
}

/** Rules that Claude Code would load and then never apply. */
function findIgnored(rule: PolicyRule, native: string): Obstacle | undefined {
  const { subject, effect } = rule;
  if (subject === "native" || readRule({ native, effect }).length > 0) return undefined;
  return exceptionObstacle(rule, {
    because: `Claude Code ignores \`${native}\` in its ${effect} list`,
    ...(effect === "allow" && { instead: "name each tool or server" }),
  });
}

/** A rule that Claude Code would read as something else is never written, with the hook or without. */
function findMisread(
  { subject, pattern, effect }: Pick<PolicyRule, "subject" | "pattern" | "effect">,
  native: string,
  scope: Scope,
): Obstacle | undefined {
  if (pattern === undefined || readsBack(native, subject, pattern, effect, scope)) return undefined;
  return {
    because: `Claude Code would read \`${native}\` differently from \`${pattern}\``,
    instead: "use plain names and stars, or use `native` to get Claude Code's reading",
    isFinal: true,
  };
}

/**
 * The native rules for one `with` list. The two with a star before the word can reach across `&&` into the next
 * command, so they are left out where the hook judges the parsed arguments.
 */
function withForm(rule: PolicyRule, words: readonly string[], scope: Scope, hasHook: boolean): NativeForm {
  const command = (rule.pattern ?? "*").replace(/ \*$/, "");
  const starts = hasHook || command === "*" ? [command] : [command, `${command} *`];
  const natives: string[] = [];
  for (const pattern of words.flatMap((word) => starts.flatMap((it) => [`${it} ${word}`, `${it} ${word} *`]))) {
    const native = commandRule("Bash", pattern);
    const misread = findMisread({ ...rule, pattern }, native, scope);
    if (misread) return misread;
    natives.push(native);
  }
  return natives;
}

function conditionForm(rule: PolicyRule, native: string): NativeForm {
  const obstacle = {
    because: "Claude Code tests only one input field, with `=`, in a deny or ask rule for a whole tool",
  };
  const [condition, ...others] = rule.when;
  const [input, ...nested] = (condition?.field === "input" && condition.name) || [];
  const isAlone = others.length === 0 && rule.with.length === 0 && rule.except.length === 0;
  if (
    rule.effect === "allow" ||
    input === undefined ||
    nested.length > 0 ||
    condition?.operator !== "=" ||
    !isAlone ||
    !/^[\w-]+$/.test(native)
  )
    return obstacle;
  const natives = condition.values.map((value) => joinRule(native, `${input}:${value}`));
  const testsInput = (it: string) => readRule({ native: it, effect: rule.effect }).some(({ kind }) => kind === "input");
  if (natives.every(testsInput) && condition.values.every((value) => value === value.trim())) return natives;
  return { because: `Claude Code cannot test \`${input}\` of \`${native}\` for these values` };
}

function exceptionForm(rule: PolicyRule, native: string, scope: Scope): NativeForm {
  const { subject, effect } = rule;
  if (subject !== "read" && subject !== "edit")
    return { because: `a native \`${subject}\` rule cannot have an exception` };
  const tool = subject === "read" ? "Read" : "Edit";
  const print = (pattern: string) => nativePath(pattern, effect, scope) ?? pattern;
  const natives = [native];
  for (const { value, waiver } of rule.except) {
    const negations = negationsFor(print(rule.pattern ?? "/"), print(value), effect, waiver !== undefined);
    if (isObstacle(negations)) return exceptionObstacle(rule, negations);
    const misread = findMisread({ subject, pattern: value, effect: "deny" }, joinRule(tool, print(value)), scope);
    if (misread) return exceptionObstacle(rule, { ...misread, isFinal: undefined });
    natives.push(...negations.map((negation) => joinRule(tool, negation)));
  }
  return findMisread(rule, native, scope) ?? natives;
}

/** The hook does not see `@file` mentions, so it cannot stand in for a read deny. */
export function exceptionObstacle({ subject, effect }: PolicyRule, obstacle: Obstacle): Obstacle {
  return subject === "native" || (subject === "read" && effect === "deny") ? { ...obstacle, isFinal: true } : obstacle;
}
