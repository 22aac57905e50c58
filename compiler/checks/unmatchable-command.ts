import { type Check, eachRule } from "./check.js";
import { engineOf } from "./context/context.js";
import { bash, bashPattern, exampleCommand } from "./context/examples.js";
import type { WrittenRule } from "./context/rules.js";
import { code, show } from "./findings/spelling.js";

/** An example says too little of a test in brackets, a variable's name, or a path that may be in the real project. */
const UNTELLING = /^\[|\$\*|[ "'=](?:[/~]|\.\.|[a-z]:)/i;

export const unmatchableCommand: Check = {
  slug: "unmatchable-command",
  summary: "Claude Code asks about this command whatever pattern allows it.",
  isConclusive: true,
  run(context) {
    // The hook approves much that Claude Code cannot read.
    if (context.hooked) return [];
    const engine = engineOf(context.ownRules.filter((rule) => exampleOf(rule) !== undefined));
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
    })(context);
  },
};

function exampleOf(rule: WrittenRule): string | undefined {
  const pattern = rule.effect === "allow" && !rule.hasSecret ? bashPattern(rule) : undefined;
  if (!pattern || pattern.form === "exact" || UNTELLING.test(rule.content ?? "")) return undefined;
  const example = exampleCommand(pattern);
  const endsInQuote = /["']/.test(example.replaceAll(/'[^']*'|"[^"]*"/g, ""));
  return endsInQuote ? undefined : example;
}
