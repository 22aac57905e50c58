import { groupBy } from "../collections.js";
import type { CommandPattern } from "../native/pattern.js";
import { type Check, eachRule } from "./check.js";
import { code, show } from "./findings/spelling.js";
import { bash } from "./scene/examples.js";
import { patternOf, type WrittenRule } from "./scene/rules.js";
import type { Scene } from "./scene/scene.js";
import { OPENERS, RUNNERS } from "./tables/commands.js";

const ANYTHING = "ANYTHING";
const BY_INITIAL = groupBy(OPENERS, (opener) => opener.charAt(0));

/** What is before a pattern's first star: perhaps a runner and a directory, the command, and perhaps an open quote. */
const HEAD = new RegExp(`^((?:${RUNNERS.join("|")}|timeout \\d+) (?=[^\\s-]))?(\\S*/(?=\\S))?(.*?)(?:(["']) ?)?$`, "s");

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
  const isWhole = ["Bash", "PowerShell", "Monitor"].includes(rule.tool) && patternOf(rule, "tool");
  if (isWhole) return OPENERS.map((opener) => `${opener} ${ANYTHING}`);
  const pattern = patternOf(rule, "command");
  return pattern ? openedBy(pattern) : [];
}

/** The commands in which the pattern's first star stands for a program's text. */
function openedBy({ glob: { literals } }: CommandPattern): string[] {
  const [head = "", ...rest] = literals;
  if (rest.length === 0) return [];
  const [, runner = "", directory = "", start = "", mark = ""] = HEAD.exec(head) ?? [];
  const [, name = start, version = "", after = ""] = /^(python|ruby|php|lua)(\d[\d.]*)( .*|)$/s.exec(start) ?? [];
  const plain = name + after;
  const spelled = (opener: string) => runner + directory + (version ? opener.replace(name, name + version) : opener);
  const openers = plain === "" ? OPENERS : (BY_INITIAL.get(plain.charAt(0)) ?? []);
  if (mark) return openers.some((opener) => `${opener} ` === plain) ? [`${head}${ANYTHING}${mark}`] : [];
  const fitting = openers.filter((opener) => `${opener} `.startsWith(plain) && (plain !== "" || directory === ""));
  // What follows the star is passed as further arguments.
  const tail = rest.join("x").replace(/^\S/, " x$&");
  return fitting.map((opener) => `${spelled(opener)} ${ANYTHING}${tail}`);
}

/** A guard may take the approval back. A voided file approves nothing today, but will once it is repaired. */
function isApproved(rule: WrittenRule, command: string, scene: Scene): boolean {
  const { decision, step } = scene.decide({ ...bash(command), tool: rule.tool });
  return decision === "allow" || (step === "callback" && (rule.document.voided || rule.tool === "PowerShell"));
}
