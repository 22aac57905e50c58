import type { Effect, Input, Rule } from "../../../core/index.js";
import type { Context } from "../context.js";
import { type Finding, quote, ruleFinding, stricter, unapproved } from "../finding.js";
import { assessEdit, assessRead } from "../paths/access.js";
import { MAX_LINE_LENGTH } from "../shell/limits.js";
import { criticalRemoval } from "../shell/removals.js";
import { type CmdletKind, findCmdlet } from "./cmdlets.js";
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
  const whole = text.length > MAX_LINE_LENGTH ? TOO_LONG : checkWholeLine(line);
  return stricter(strictest, whole) ?? unapproved("the line has no command");
}

function checkWholeLine({ commands, unparsed }: Line): Finding | undefined {
  if (unparsed !== undefined)
    return unapproved(`no pattern can approve this line: ${quote(unparsed)} is not understood`);
  const moves = commands.length > 1 && commands.some(({ words }) => findCmdlet(words[0] ?? "")?.use === "moves");
  return moves ? unapproved("after a change of directory, where the other commands act is not known") : undefined;
}

function judgeCommand(words: readonly string[], context: Context): Finding {
  const [name = "", ...args] = withoutPreamble(words);
  const use = findCmdlet(bareName(name))?.use ?? "other";
  const rule = restriction(
    [...commandVariants(name, args), ...commandVariants(bareName(name), args.map(unquote))],
    context,
  );
  const stop = stricter(rule && ruleFinding(rule), checkFiles(use, args, context));
  return stop ?? approval(words, context);
}

/** Here the name counts only as written: `./ls` is not `ls`. */
function approval([name = "", ...args]: readonly string[], context: Context): Finding {
  const rule = match("allow", commandVariants(name, args), context);
  if (rule) return ruleFinding(rule);
  const use = findCmdlet(name)?.use;
  return use === "nothing" || use === "reads" ? READ_ONLY : unapproved(`no rule allows ${quote(name)}`);
}

/** Skips `$x =`, `return` and the dot that runs a script in place. */
function withoutPreamble(words: readonly string[]): readonly string[] {
  const preamble = /^(?:\$[\w:]+ ?[+]?= ?|(?:\.|return) )/i.exec(words.slice(0, 3).join(" "))?.[0] ?? "";
  return preamble === "" ? words : words.join(" ").slice(preamble.length).split(" ");
}

/** Without quotes, a module or directory in front, and `.exe`. */
function bareName(name: string): string {
  return (unquote(name).split(/[\\/]/).at(-1) ?? "").replace(/\.exe$/i, "");
}

/** The command under each name of its cmdlet, so that a rule and a line may each use any of them. */
function commandVariants(name: string, args: readonly string[]): string[] {
  return (findCmdlet(name)?.names ?? [name]).map((alias) => [alias, ...args].join(" "));
}

function restriction(texts: readonly string[], context: Context): Rule | undefined {
  return match("deny", texts, context) ?? match("ask", texts, context);
}

function match(effect: Effect, texts: readonly string[], { rules }: Context): Rule | undefined {
  return texts.reduce<Rule | undefined>((found, text) => found ?? rules.command(effect, "PowerShell", text), undefined);
}

/**
 * The strictest finding that stops a file cmdlet. Which argument is a path depends on each cmdlet's parameters, so
 * every value is taken for one: the others read as names in the working directory.
 */
function checkFiles(use: CmdletKind, args: readonly string[], context: Context): Finding | undefined {
  if (use !== "reads" && use !== "writes" && use !== "removes") return undefined;
  const paths = args.flatMap(valuesOf);
  let strictest = use === "removes" ? checkRemoval(paths, context) : undefined;
  for (const path of paths.length > 0 ? paths : ["."]) strictest = stricter(strictest, checkPath(use, path, context));
  return strictest;
}

/** `-Path:a,b` has the values `a` and `b`. PowerShell takes either slash on every platform. */
function valuesOf(word: string): string[] {
  const values = word.replace(/^-\w+(?::|$)/, "").match(/(?:'[^']*'|"[^"]*"|[^,])+/g) ?? [];
  return values.map((value) => unquote(value).replaceAll("\\", "/"));
}

function checkRemoval(paths: readonly string[], context: Context): Finding | undefined {
  const args = ["rm", "--", ...paths].map((text) => ({
    text: text.replace(/^\$home\b/i, "~"),
    glob: text.includes("*"),
    unknown: false,
  }));
  const reason = criticalRemoval(args, { cwd: context.cwd, unfollowed: false }, context);
  return reason === undefined ? undefined : { kind: "critical", reason };
}

function checkPath(use: CmdletKind, written: string, context: Context): Finding | undefined {
  const path = context.workspace.resolve(written, context.cwd);
  const finding = use === "reads" ? assessRead(path, context) : assessEdit(path, context);
  if (finding.kind !== "allowed" && finding.kind !== "built-in") return finding;
  // A provider such as `Env:` is no folder, and a wildcard may match a file that a rule guards.
  const isKnown = !/^\w{2,}:|[*?[]/.test(written) && (context.workspace.style.isWindows || !/^\w:/.test(written));
  return isKnown ? undefined : unapproved(`which files ${quote(written)} names is not known`);
}
