import { groupBy } from "../collections.js";
import type { CommandPattern } from "../native/pattern.js";
import { type Check, eachRule } from "./check.js";
import { code, show } from "./findings/spelling.js";
import { bash } from "./scene/examples.js";
import { patternOf, type WrittenRule } from "./scene/rules.js";
import type { Scene } from "./scene/scene.js";
import { OPENERS } from "./tables/commands.js";

const ANYTHING = "ANYTHING";
const BY_INITIAL = groupBy(OPENERS, (opener) => opener.charAt(0));

export const runsAnything: Check = {
  slug: "runs-anything",
  summary: "An allow rule approves a shell, an interpreter or a runner, and with it any code.",
  run: eachRule((rule, scene) => {
    const example = rule.effect === "allow" ? examples(rule).find((it) => isApproved(rule, it, scene)) : undefined;
    if (example === undefined) return undefined;
    return {
      severity: "warning",
      message: `${show(rule)} approves any code, as in ${code(example)}`,
      help: "name the scripts or subcommands that you need; deny rules do not see what such a command goes on to run",
    };
  }),
};

function examples(rule: WrittenRule): string[] {
  const isWhole = (rule.tool === "Bash" || rule.tool === "PowerShell") && patternOf(rule, "tool");
  if (isWhole) return OPENERS.map((opener) => `${opener} ${ANYTHING}`);
  const pattern = patternOf(rule, "command");
  return pattern ? openedBy(pattern) : [];
}

/** The commands in which the pattern's first star stands for a program's text. */
function openedBy({ glob: { literals } }: CommandPattern): string[] {
  const [head = "", ...rest] = literals;
  if (rest.length === 0) return [];
  const [, directory = "", start = "", mark = ""] = /^(\S*\/(?=\S))?(.*?)(?:(["']) ?)?$/s.exec(head) ?? [];
  const openers = start === "" ? OPENERS : (BY_INITIAL.get(start.charAt(0)) ?? []);
  if (mark) return openers.some((opener) => `${opener} ` === start) ? [`${head}${ANYTHING}${mark}`] : [];
  const fitting = openers.filter((opener) => `${opener} `.startsWith(start) && (start !== "" || directory === ""));
  return fitting.map((opener) => `${directory}${opener} ${ANYTHING}${rest.join("x")}`);
}

/** A guard may take the approval back. A voided file approves nothing today, but will once it is repaired. */
function isApproved(rule: WrittenRule, command: string, scene: Scene): boolean {
  const { decision, step } = scene.decide({ ...bash(command), tool: rule.tool });
  return decision === "allow" || (step === "callback" && (rule.document.voided || rule.tool === "PowerShell"));
}
