import { type Check, eachRule } from "./check.js";
import type { CheckContext } from "./context/context.js";
import { bash } from "./context/examples.js";
import { patternOf, type WrittenRule } from "./context/rules.js";
import { code, show } from "./findings/spelling.js";
import { openedBy } from "./specs/openers.js";

export const runsAnything: Check = {
  slug: "runs-anything",
  summary: "An allow rule approves a shell, an interpreter or a runner, and with it any code.",
  run: eachRule((rule, context) => {
    const example = rule.effect === "allow" ? examples(rule).find((it) => isApproved(rule, it, context)) : undefined;
    if (example === undefined) return undefined;
    return {
      severity: "warning",
      message: `${show(rule)} approves any code, as in ${code(example)}`,
      help: context.hooked
        ? "say what it may do, as with `that [reads, builds]`, or name the scripts or subcommands that you need"
        : "name the scripts or subcommands that you need; deny rules do not see what such a command goes on to run",
    };
  }),
};

/** The commands in which the pattern's first star stands for a program's text. */
function examples(rule: WrittenRule): string[] {
  if (rule.origin?.that?.includes("executes") === false) return [];
  if (["Bash", "PowerShell", "Monitor"].includes(rule.tool) && patternOf(rule, "tool")) return openedBy("");
  const [head = "", ...rest] = patternOf(rule, "command")?.glob.literals ?? [];
  // What follows the star is passed as further arguments.
  const tail = rest.join("x").replace(/^\S/, " x$&");
  return rest.length === 0 ? [] : openedBy(head).map((example) => (/["']$/.test(example) ? example : example + tail));
}

/** A guard may take the approval back. A voided file approves nothing today, but will once it is repaired. */
function isApproved(rule: WrittenRule, command: string, context: CheckContext): boolean {
  const { decision, step } = context.decide({ ...bash(command), tool: rule.tool });
  return decision === "allow" || (step === "callback" && (rule.document.voided || rule.tool === "PowerShell"));
}
