import { type Check, eachRule, type Fault } from "./check.js";
import { bashPattern } from "./context/examples.js";
import type { WrittenRule } from "./context/rules.js";
import { rewrite } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { findLookalike, hasPlainSubcommands } from "./specs/commands.js";

/** A name this short is likely to start other programs' names. */
const SHORT_NAME = 3;

export const gluedStar: Check = {
  slug: "glued-star",
  summary: "A star with no space before it also allows longer names.",
  run: eachRule((rule) => {
    const command = /^([a-z][\w-]*(?: [a-z][\w-]*)?)(?<![_-])\*$/.exec(rule.content ?? "")?.[1];
    return rule.effect === "allow" && command && !rule.origin?.that && bashPattern(rule)
      ? describe(rule, command)
      : undefined;
  }),
};

function describe(rule: WrittenRule, command: string): Fault | undefined {
  const meant = withContent(rule, `${command} *`);
  const help = `write ${code(meant)}, which also matches ${code(command)} alone`;
  const lookalike = findLookalike(command);
  if (lookalike)
    return {
      severity: "warning",
      message: `${show(rule)} also allows ${code(lookalike)}`,
      help,
      fix: rewrite(rule, meant),
    };
  const [program = "", subcommand] = command.split(" ");
  if (subcommand === undefined) {
    const message = `${show(rule)} allows every program whose name starts with ${code(program)}`;
    return { severity: program.length <= SHORT_NAME ? "warning" : "info", message, help };
  }
  // After other programs the word may be a script or a target, whose family the star is meant for.
  if (!hasPlainSubcommands(program)) return undefined;
  return {
    severity: "info",
    message: `${show(rule)} allows every subcommand that starts with ${code(subcommand)}`,
    help,
  };
}
