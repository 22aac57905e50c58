import { EFFECTS, type Rule } from "../../../../runtime/core/index.js";
import type { Reporter } from "../../../diagnostics/reporter.js";
import type { Policy, PolicyRule, Waiver } from "../../../policy/policy.js";
import { findHookOnly } from "./hook-only.js";
import { exceptionObstacle, isObstacle, nativeForm } from "./native-form.js";
import { isNegation, type Lowered, orderRules } from "./order.js";
import { type Obstacle, problems } from "./problems.js";

export interface Lowering {
  /** The rule lists, in the order of export. */
  readonly lowered: readonly Lowered[];
  /** The rules that are in no list, since only the hook enforces them. They lapse where hooks are turned off. */
  readonly hookOnly: readonly PolicyRule[];
}

const TANGLED: Obstacle = {
  because: "its exceptions and another rule's would cancel each other's patterns in either order",
  instead: "narrow one of the exceptions, or give both rules the same ones",
};

const LONE_NEGATION: Obstacle = {
  because: "a native `!` rule would cancel the rules of other statements",
  instead: "use `except`, or list it after the rules that it narrows: `native ['Read(.env*)', 'Read(!.env.example)']`",
  isFinal: true,
};

export function lowerPolicy(policy: Policy, reporter: Reporter): Lowering {
  const { hook } = policy;
  const inexpressible = new Set<PolicyRule>();
  const refuse = (rule: PolicyRule, obstacle: Obstacle) => {
    const waiver = waiverAtFault(rule, policy);
    const place = (waiver ?? rule).statement;
    if (obstacle.isFinal) reporter.report(problems.noExactForm(obstacle, waiver && rule), place);
    else if (hook) inexpressible.add(rule);
    else reporter.report(problems.needsHook(obstacle, waiver ? "waiver" : "rule"), place);
  };
  const unordered = policy.rules.flatMap((rule, at): Lowered[] => {
    const isLone =
      rule.subject === "native" && isNegation(rule.pattern ?? "") && policy.rules[at - 1]?.statement !== rule.statement;
    // A hook that only observes cannot stand in for the other two native rules of `with`.
    const form = isLone ? LONE_NEGATION : nativeForm(rule, policy.scope, hook?.observe === false);
    if (!isObstacle(form)) return form.map((native) => ({ native, rule }));
    refuse(rule, form);
    return [];
  });
  const ordered = orderRules(unordered);
  for (const rule of ordered.tangled) refuse(rule, exceptionObstacle(rule, TANGLED));
  const hookOnly = findHookOnly(policy, inexpressible);
  const leftOut = new Set(hookOnly);
  const { lowered } = leftOut.size === 0 ? ordered : orderRules(unordered.filter(({ rule }) => !leftOut.has(rule)));
  return { lowered: EFFECTS.flatMap((effect) => lowered.filter(({ rule }) => rule.effect === effect)), hookOnly };
}

/** The waiver that leaves a rule without a native form, where the rule has one by itself. */
function waiverAtFault(rule: PolicyRule, { scope, hook }: Policy): Waiver | undefined {
  const waived = rule.except.filter(({ waiver }) => waiver);
  const own = rule.except.filter(({ waiver }) => !waiver);
  const fails = (except: PolicyRule["except"]) =>
    isObstacle(nativeForm({ ...rule, except }, scope, hook?.observe === false));
  if (waived.length === 0 || fails(own)) return undefined;
  return (waived.find((it) => fails([...own, it])) ?? waived[0])?.waiver;
}

/** `nameOf` gives a file's name as the table records it. */
export function toTableRule({ native, rule }: Lowered, policy: Policy, nameOf: (file: string) => string): Rule {
  const { effect, statement, reason } = rule;
  const isFromUserFolder = policy.scope === "user" && /^(?:Read|Edit)\(\/(?!\/)/.test(native);
  return {
    effect,
    native,
    source: policy.scope,
    file: nameOf(statement.file),
    line: statement.line,
    ...(reason !== undefined && { reason }),
    ...(isFromUserFolder && { base: "~/.claude" }),
  };
}
