import { type Check, eachRule } from "./check.js";
import { code, show } from "./findings/spelling.js";
import { bash, bashPattern, exampleCommand } from "./scene/examples.js";
import type { WrittenRule } from "./scene/rules.js";
import { engineOf } from "./scene/scene.js";

/** An example says too little of a test in brackets, a variable's name, or a path that may be in the real project. */
const UNTELLING = /^\[|\$\*|[ "'=](?:[/~]|\.\.|[a-z]:)/i;

export const unmatchableCommand: Check = {
  slug: "unmatchable-command",
  summary: "The client asks about this command whatever pattern allows it.",
  isConclusive: true,
  run(scene) {
    // The hook approves much that the client cannot read.
    if (scene.hooked) return [];
    const engine = engineOf(scene.ownRules.filter((rule) => exampleOf(rule) !== undefined));
    return eachRule((rule) => {
      const example = exampleOf(rule);
      if (example === undefined || engine.decide(bash(example)).decision === "allow") return undefined;
      const { decision, reason } = engine.decide(bash(`${example} x`));
      if (decision === "allow") return undefined;
      const why = example.startsWith("$")
        ? `${code(example.split(/[/ ]/)[0] ?? "")} is not expanded in a pattern`
        : reason.replace("no pattern can approve this line: ", "");
      const help = "remove it; some such commands pass under a rule that spells them out, with no star";
      return { severity: "warning", message: `${show(rule)} approves nothing: ${why}`, help };
    })(scene);
  },
};

function exampleOf(rule: WrittenRule): string | undefined {
  const pattern = rule.effect === "allow" && !rule.hasSecret ? bashPattern(rule) : undefined;
  if (!pattern || pattern.form === "exact" || UNTELLING.test(rule.content ?? "")) return undefined;
  const example = exampleCommand(pattern);
  const endsInQuote = /["']/.test(example.replaceAll(/'[^']*'|"[^"]*"/g, ""));
  return endsInQuote ? undefined : example;
}
