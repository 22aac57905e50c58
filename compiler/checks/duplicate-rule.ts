import { groupBy } from "../collections.js";
import { isNegation } from "../targets/claude/lower/order.js";
import { at, type Check, type Finding } from "./check.js";
import type { CheckContext } from "./context/context.js";
import { hasClauses, patternOf, type WrittenRule } from "./context/rules.js";
import { remove } from "./findings/fixes.js";
import { place, show } from "./findings/spelling.js";

export const duplicateRule: Check = {
  slug: "duplicate-rule",
  summary: "A rule is written twice.",
  run: (context) =>
    [...repeats(context)].flatMap(([rule, first]) => (rule.document.isOwn ? [describe(rule, first)] : [])),
};

/** Each rule that repeats another, with that other. */
export function repeats({ rules }: CheckContext): Map<WrittenRule, WrittenRule> {
  // After a `!path`, a repeat takes back what that cancelled.
  const negating = new Set(rules.filter(({ native }) => isNegation(native)).map(({ document }) => document));
  const isPlain = (rule: WrittenRule) =>
    !rule.hasSecret && !hasClauses(rule) && !(negating.has(rule.document) && patternOf(rule, "path"));
  const groups = groupBy(rules.filter(isPlain), identity).values();
  return new Map(
    [...groups].flatMap((same) => {
      const first = same.find(({ document }) => !document.isOwn) ?? same[0];
      return same.flatMap((rule) => (first && rule !== first ? [[rule, first] as const] : []));
    }),
  );
}

function identity({ effect, native, base, document }: WrittenRule): string {
  return JSON.stringify([effect, native, /\(\/(?!\/)/.test(native) && base, document.voided && document.text.file]);
}

/** A repeat in another file may be for other people or other projects, so it is not removed unseen. */
function describe(rule: WrittenRule, first: WrittenRule): Finding {
  const isLocal = rule.document === first.document && rule.origin?.reason === undefined;
  const message = `${show(rule)} is also at ${place(first.location, rule.location)}`;
  return at(rule.location, {
    severity: "info",
    message,
    help: "remove one of the two",
    fix: isLocal ? remove(rule) : undefined,
  });
}
