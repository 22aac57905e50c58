import { joinRule } from "../../runtime/targets/claude/rules/rule-text.js";
import { commandText, isNarrowing, reachOf } from "../analysis/commands/reach.js";
import { at, type Check } from "./check.js";
import type { CheckContext } from "./context/context.js";
import { hasClauses, type WrittenRule } from "./context/rules.js";
import { repeats } from "./duplicate-rule.js";
import { citeAll, show } from "./findings/spelling.js";

export const subsumedRule: Check = {
  slug: "subsumed-rule",
  summary: "Other rules already cover all that this one does.",
  run(context) {
    // Latest first, and a redundant rule covers no other: so of two equal rules one stays, and it is the earlier.
    const redundant = new Set(repeats(context).keys());
    const candidates = context.ownRules.filter((rule) => !redundant.has(rule) && !rule.hasSecret && !hasClauses(rule));
    const findings = candidates.toReversed().flatMap((rule) => {
      const admits = (other: WrittenRule) =>
        !redundant.has(other) && context.heeds(other.source) && standsIn(other, rule);
      const cover = isHookedGuard(rule, context)
        ? coverUnderHook(rule, admits, context)
        : context.comparison.cover(rule, admits);
      if (!cover) return [];
      redundant.add(rule);
      const message = `${show(rule)} is covered by ${citeAll(cover, rule.location)}`;
      return [
        at(rule.location, {
          severity: "info",
          message,
          help: "remove it, unless it is there for its reason or for other people",
        }),
      ];
    });
    return findings.toReversed();
  },
};

/** A deny makes an ask needless too. An allow that a guard covers is another check's. */
function standsIn(other: WrittenRule, rule: WrittenRule): boolean {
  return rule.effect === "ask" ? other.effect !== "allow" : other.effect === rule.effect;
}

function isHookedGuard({ effect, origin, source }: WrittenRule, { layers }: CheckContext): boolean {
  const hasHook = layers.some((layer) => layer.source === source && layer.compiled?.policy.hook);
  return hasHook && origin !== undefined && effect !== "allow";
}

/** The hook reads more by a rule than its text, and only by the rules of its own policy. */
function coverUnderHook(rule: WrittenRule, admits: (other: WrittenRule) => boolean, { comparison }: CheckContext) {
  const isPeer = (other: WrittenRule) => admits(other) && other.origin !== undefined && other.source === rule.source;
  if (rule.tool === "Edit") return comparison.cover(rule, (other) => isPeer(other) && guardsFoldersOf(other, rule));
  const pattern = commandOf(rule);
  if (pattern === undefined || reachOf(pattern) === pattern) return comparison.cover(rule, isPeer);
  return (
    comparison.cover(rule, (other) => isPeer(other) && isNarrowing(pattern, commandOf(other) ?? "")) ??
    comparison.cover(rule, isPeer, joinRule("Bash", reachOf(pattern)))
  );
}

function commandOf({ patterns }: WrittenRule): string | undefined {
  return patterns.map(commandText).find((text) => text !== undefined);
}

/** The hook stops the removal of each folder around a path that a rule names, and `*.pem` names none. */
function guardsFoldersOf({ native }: WrittenRule, rule: WrittenRule): boolean {
  return rule.native.startsWith("Edit(*") || (native.endsWith("/**)") && rule.native.startsWith(native.slice(0, -3)));
}
