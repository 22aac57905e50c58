import type { Shell } from "../../runtime/matcher.js";
import { joinRule } from "../native/rule-text.js";

/** A command pattern in native spelling, where `:*` at the end and `\` before a star mean something. */
export function commandRule(shell: Shell, pattern: string): string {
  if (!pattern.includes("*")) return joinRule(shell, pattern);
  return joinRule(shell, pattern.replaceAll(/\\(?=[*\\])/g, "\\\\").replace(/:\*$/, ":**"));
}

/**
 * The native rules for one `with` list. The two with a star before the word can reach across `&&` into the next
 * command, so `adjacentOnly` leaves them out where the hook judges the parsed arguments.
 */
export function withRules(pattern: string, words: readonly string[], adjacentOnly: boolean): string[] {
  const command = pattern.replace(/ \*$/, "");
  const starts = adjacentOnly || command === "*" ? [command] : [command, `${command} *`];
  return words
    .flatMap((word) => starts.flatMap((start) => [`${start} ${word}`, `${start} ${word} *`]))
    .map((it) => commandRule("Bash", it));
}
