import type { Rule } from "../../runtime/call.js";
import type { HookProgram } from "../../runtime/hook/program.js";
import { groupBy } from "../collections.js";
import { isObstacle, nativeSelector } from "../lower/native-form.js";
import { isNegation, type Lowered } from "../lower/order.js";
import type { HookSetting, Policy, PolicyRule } from "../policy.js";
import { patternsOf, toEntry } from "./entries.js";
import { buildProgram, isBashPattern } from "./program.js";
import { findUndermining } from "./undermining.js";

/**
 * The rules that only the hook enforces, in the policy's order: those with no native form, and each allow rule that
 * could approve what one of them stops. Where hooks are off, such a call then prompts.
 */
export function findHookOnly({ rules, scope }: Policy, formless: ReadonlySet<PolicyRule>): PolicyRule[] {
  const stopped = [...formless].flatMap((rule) => (rule.effect === "allow" ? [] : patternsOf(rule, scope)));
  const allowed = stopped.length > 0 ? rules.filter((rule) => rule.effect === "allow" && !formless.has(rule)) : [];
  const withheld = findUndermining(new Map(allowed.map((rule) => [rule, patternsOf(rule, scope)])), stopped);
  return rules.filter((rule) => formless.has(rule) || withheld.has(rule));
}

export function lowerHook(
  policy: Policy,
  { observe, log }: HookSetting,
  hookOnly: readonly PolicyRule[],
  toRule: (lowered: Lowered) => Rule,
): HookProgram {
  const { scope } = policy;
  const only = new Set(hookOnly);
  const negations = groupBy(
    policy.rules.filter(({ pattern = "" }) => isNegation(pattern)),
    ({ statement }) => statement,
  );
  const readsDeeply = (rule: PolicyRule) => rule.effect !== "allow" && patternsOf(rule, scope).some(isBashPattern);
  const entries = policy.rules
    .filter((rule) => only.has(rule) || readsDeeply(rule))
    .flatMap((rule) => {
      const native = nativeSelector(rule, rule.effect, scope);
      return isObstacle(native)
        ? []
        : [toEntry(rule, toRule({ native, rule }), scope, negations.get(rule.statement) ?? [])];
    });
  // `mise exec --` and `mise exec` are one runner, since the command is found after any `--`.
  const runners = policy.runners.map(({ value }) =>
    value
      .split(/\s+/)
      .filter((word) => !/^[-*]/.test(word))
      .join(" "),
  );
  return buildProgram(entries, { ...(observe && { observe }), ...(log !== undefined && { log }), runners });
}
