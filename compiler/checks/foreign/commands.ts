import { findProgram } from "../../../runtime/shell/command/specs.js";
import { hasPlainSubcommands } from "../specs/commands.js";
import { LIST, type Mistake, quotedMistake, REGEX, unquoted } from "./mistake.js";

const BRACES: Mistake = {
  why: "these braces are not expanded",
  help: "write a rule for each; a policy expands braces in double quotes",
};

/** A shell's prompt, or the `!` that starts a command in Claude Code's own. */
const PROMPT = /^(?:[$%#!❯]|PS>) +(?=[\w./~])/;

/** Only the program and a subcommand are judged, since an argument may be any text. */
export function inCommand(content: string): Mistake | undefined {
  if (PROMPT.test(content)) {
    return { why: "the prompt is no part of a command", help: "leave it out", meant: content.replace(PROMPT, "") };
  }
  const [program = "", subcommand = ""] = content.split(" ");
  const isPlain = hasPlainSubcommands(program) && !subcommand.startsWith("*");
  if (/^\^|^\.\*|^[\w-]+(?:\\s[+*]|\$$)/.test(program) || (isPlain && /^[a-z]*(?:\.[*+]|(?<=\w)\$$)/.test(subcommand)))
    return REGEX;
  const names = isPlain ? [program, subcommand] : [program];
  if (names.some((name) => /^[\w-]*\{[\w-]*,/.test(name))) return BRACES;
  return names.some((name) => /^[a-z][\w-]*,|^\[["']\w/.test(name)) ? LIST : quotedCommand(content);
}

/** Quotes belong around a program whose path has a space, but not around a program and its arguments. */
function quotedCommand(content: string): Mistake | undefined {
  const [ending = ""] = /[ :]\*$/.exec(content) ?? [];
  const inner = unquoted(content.slice(0, content.length - ending.length));
  if (inner === undefined) return undefined;
  const [program = "", ...rest] = inner.split(" ");
  const hasArguments = / [*-]|:\*$/.test(inner) || (rest.length > 0 && findProgram(program) !== undefined);
  const isBareName = ending === "" && /^[\w-]+\*?$/.test(inner);
  return hasArguments || isBareName || content.startsWith("`") ? quotedMistake(inner + ending) : undefined;
}
