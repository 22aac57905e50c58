import type { Effect, Input, Rule } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { MAX_LINE_LENGTH } from "../shell/limits.js";
import { quote } from "../shell/syntax/reading.js";
import { stricter, unapproved } from "../shell/verdict.js";
import { findCmdlet } from "./cmdlets.js";
import { checkFiles } from "./files.js";
import { type Line, splitLine, unquote } from "./split.js";

const READ_ONLY: Finding = { kind: "built-in", reason: "a cmdlet that only reads needs no rule" };
const TOO_LONG: Finding = { kind: "confirm", reason: `the line is longer than ${MAX_LINE_LENGTH} characters` };

/** The strictest finding of the line and of each command in it. */
export function assessPowerShell({ command: text }: Input, context: Context): Finding {
  if (typeof text !== "string") return unapproved("the call has no command");
  const line = splitLine(text.slice(0, MAX_LINE_LENGTH));
  const rule = restriction([text.trim()], context);
  let strictest = rule && ruleFinding(rule);
  for (const { words, start, end } of line.commands) {
    const finding = judgeCommand(words, context);
    context.parts?.push({ ...finding, text: text.slice(start, end), start, end });
    strictest = stricter(strictest, finding);
  }
  const doubt = text.length > MAX_LINE_LENGTH ? TOO_LONG : doubtAbout(line);
  return stricter(strictest, doubt) ?? unapproved("the line has no command");
}

function doubtAbout({ commands, doubt }: Line): Finding | undefined {
  if (doubt !== undefined) return unapproved(`no pattern can approve this line: ${quote(doubt)} is not understood`);
  const moves = commands.length > 1 && commands.some(({ words }) => findCmdlet(words[0] ?? "")?.use === "moves");
  return moves ? unapproved("after a change of directory, where the other commands act is not known") : undefined;
}

function judgeCommand(words: readonly string[], context: Context): Finding {
  const [name = "", ...args] = withoutPreamble(words);
  const use = findCmdlet(bareName(name))?.use ?? "other";
  const rule = restriction([...spellings(name, args), ...spellings(bareName(name), args.map(unquote))], context);
  const stop = stricter(rule && ruleFinding(rule), checkFiles(use, args, context));
  return stop ?? approval(words, context);
}

/** Here the name counts only as written: `./ls` is not `ls`. */
function approval([name = "", ...args]: readonly string[], context: Context): Finding {
  const rule = match("allow", spellings(name, args), context);
  if (rule) return ruleFinding(rule);
  const use = findCmdlet(name)?.use;
  return use === "nothing" || use === "reads" ? READ_ONLY : unapproved(`no rule allows ${quote(name)}`);
}

/** Past `$x =`, `return` and the dot that runs a script in place. */
function withoutPreamble(words: readonly string[]): readonly string[] {
  const preamble = /^(?:\$[\w:]+ ?[+]?= ?|(?:\.|return) )/i.exec(words.slice(0, 3).join(" "))?.[0] ?? "";
  return preamble === "" ? words : words.join(" ").slice(preamble.length).split(" ");
}

/** Without quotes, a module or directory in front, and `.exe`. */
function bareName(name: string): string {
  return (unquote(name).split(/[\\/]/).at(-1) ?? "").replace(/\.exe$/i, "");
}

/** The command under each name of its cmdlet, so that a rule and a line may each use any of them. */
function spellings(name: string, args: readonly string[]): string[] {
  return (findCmdlet(name)?.names ?? [name]).map((alias) => [alias, ...args].join(" "));
}

function restriction(texts: readonly string[], context: Context): Rule | undefined {
  return match("deny", texts, context) ?? match("ask", texts, context);
}

function match(effect: Effect, texts: readonly string[], { rules }: Context): Rule | undefined {
  return texts.reduce<Rule | undefined>((found, text) => found ?? rules.command(effect, "PowerShell", text), undefined);
}
