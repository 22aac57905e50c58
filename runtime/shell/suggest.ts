import type { Command } from "./syntax/line.js";
import { isSafeAssignment } from "./variables.js";
import { allowStatement } from "./verdict.js";
import { ALLOW_RULES, unwrap } from "./wrappers.js";

const SUBCOMMAND = /^(?:[a-z][\w:-]*|-m)$/;
/** Subcommands that say little without the word after them. */
const TAKES_TARGET = /^(?:run|exec|dlx|-m|compose|pr|issue|repo|mod|stash)$/;
/** Their first argument is data, however much it looks like a subcommand. */
const NO_SUBCOMMANDS = /^(?:echo|printf|cat|ls|cd|grep|rg|head|tail|wc|find|mkdir|touch|rm|cp|mv|tee|export|which)$/;
/** Words that a pattern can spell as they are. */
const SPELLABLE = /^[\w./~@+:=[-]+$/;

/** A statement that allows this command with any further arguments, keeping its subcommand if it seems to have one. */
export function suggestRule({ args, assignments }: Command): string | undefined {
  const unsafe = assignments.findIndex((assignment) => !isSafeAssignment(assignment));
  const at = unsafe < 0 ? unwrap(args, ALLOW_RULES) : 0;
  const [name = "", first = "", second = ""] = args
    .slice(at, at + 3)
    .map(({ text, start, end }) => (text.length === end - start ? text : ""));
  const words = [...(unsafe < 0 ? [] : assignments.slice(unsafe)), name];
  if (SUBCOMMAND.test(first) && !NO_SUBCOMMANDS.test(name)) {
    words.push(first);
    if (TAKES_TARGET.test(first) && SUBCOMMAND.test(second)) words.push(second);
  }
  return words.every((word) => SPELLABLE.test(word)) ? allowStatement("bash", `${words.join(" ")} *`) : undefined;
}
