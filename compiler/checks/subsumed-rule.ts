import { at, type Check } from "./check.js";
import { repeats } from "./duplicate-rule.js";
import { citeAll, show } from "./findings/spelling.js";
import { hasClauses, type WrittenRule } from "./scene/rules.js";

export const subsumedRule: Check = {
  slug: "subsumed-rule",
  summary: "Other rules already cover all that this one does.",
  run(scene) {
    // Latest first, and a redundant rule covers no other: so of two equal rules one stays, and it is the earlier.
    const redundant = new Set(repeats(scene).keys());
    const candidates = scene.ownRules.filter((rule) => !redundant.has(rule) && !rule.hasSecret && !hasClauses(rule));
    const findings = candidates.toReversed().flatMap((rule) => {
      const admits = (other: WrittenRule) =>
        !redundant.has(other) && scene.heeds(other.source) && standsIn(other, rule);
      const cover = scene.comparison.cover(rule, admits);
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
