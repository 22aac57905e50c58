/* Calls that a rule is about, for asking the runtime what becomes of them. */
import type { Call } from "../../../runtime/call.js";
import type { CommandPattern } from "../../../runtime/targets/claude/rules/pattern.js";
import { callOf } from "../../calls.js";
import { patternOf, type WrittenRule } from "./rules.js";

export function bashPattern(rule: WrittenRule): CommandPattern | undefined {
  const pattern = patternOf(rule, "command");
  return pattern?.shell === "Bash" ? pattern : undefined;
}

export function bash(command: string): Call {
  return callOf("bash", command);
}

/** The shortest natural command that a pattern matches: `x` stands for a star, but a last one is left empty if it can be. */
export function exampleCommand({ glob: { literals, optionalTail } }: CommandPattern): string {
  const text = literals.join("x");
  const isOpenEnded = literals.length > 1 && literals.at(-1) === "";
  return optionalTail ? text.slice(0, -2) : isOpenEnded && /\wx$/.test(text) ? text.slice(0, -1) : text;
}

/** A file in the working directory that a path rule matches, where that is easy to name. */
export function examplePath(rule: WrittenRule): string | undefined {
  const pattern = patternOf(rule, "path");
  if (!pattern || pattern.negated || pattern.anchor === "~/") return undefined;
  if (pattern.anchor === "//" && pattern.segments[0] !== "**") return undefined;
  const path = (rule.content ?? "**")
    .replace(/^\.?\/+/, "")
    .replaceAll("**/", "")
    .replace(/(?<=[^/*.])\*$/, "")
    .replace(/\/$/, "/x")
    .replaceAll(/\*+|\?|\[(\w)[^\]]*\]/g, (_, member: string | undefined) => member ?? "x");
  return /^[\p{L}\p{N}_. /@+-]+$/u.test(path) ? path : undefined;
}
