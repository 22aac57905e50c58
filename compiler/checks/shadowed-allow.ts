import { type Check, eachRule } from "./check.js";
import type { CheckContext } from "./context/context.js";
import { patternOf, type WrittenRule } from "./context/rules.js";
import { citeAll, show } from "./findings/spelling.js";

export const shadowedAllow: Check = {
  slug: "shadowed-allow",
  summary: "Deny or ask rules cover all that an allow rule does, so it never applies.",
  run: eachRule((rule, context) => {
    const guards = rule.effect === "allow" && !rule.hasSecret ? guardsOver(rule, context) : undefined;
    if (!guards) return undefined;
    const isEditable = guards.every(({ document }) => document.isOwn);
    const narrow = guards.every(({ origin }) => origin) ? "narrow that rule with `except`" : "narrow that rule";
    return {
      severity: "warning",
      message: `${show(rule)} never applies: it loses to ${citeAll(guards, rule.location)}`,
      help: `the strictest rule wins, whatever the order: remove this one, or ${isEditable ? narrow : "stop using that file"}`,
    };
  }),
};

function guardsOver(rule: WrittenRule, context: CheckContext): WrittenRule[] | undefined {
  const { comparison } = context;
  const guards = comparison.cover(rule, ({ effect, source }) => effect !== "allow" && context.heeds(source));
  if (guards || rule.tool !== "Edit" || !patternOf(rule, "path")) return guards;
  // What cannot be read cannot be edited either.
  const asRead = rule.native.replace("Edit", "Read");
  return comparison.cover(rule, ({ effect, source }) => effect === "deny" && context.heeds(source), asRead);
}
