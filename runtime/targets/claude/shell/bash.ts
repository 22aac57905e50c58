import type { Input } from "../../../core/index.js";
import type { Context } from "../context.js";
import { type Finding, isApproval, isFinal, ruleFinding, stricter, unapproved } from "../finding.js";
import type { Matcher } from "../matcher.js";
import { allowRule, readsOnly } from "./allowance.js";
import { fileUse } from "./commands/index.js";
import type { Directory } from "./directory.js";
import { judgeCommand } from "./judge.js";
import { LineContext, noPatternApproves } from "./line-context.js";
import { blockedOutsideRead, blocksOutsideReads } from "./paths.js";
import { restrictLine } from "./restrictions.js";
import { leavesSandbox, sandboxApproves } from "./sandbox.js";
import type { Command, Line } from "./syntax/line.js";
import { readLine } from "./syntax/read.js";
import { isSafeAssignment } from "./variables.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

const RUNS_NOTHING: Finding = { kind: "built-in", reason: "the line runs no command" };
const SANDBOXED: Finding = { kind: "sandboxed", reason: "it runs in the sandbox, which approves it" };
const AMBIGUOUS_PARSE: Finding = {
  kind: "critical",
  reason: "shells read its substitutions differently, so it could hide a removal",
};
/** Like a protected path, this asks past a whole-tool rule and a hook's allow. */
const UNSANDBOXED: Finding = {
  kind: "protected",
  reason: "it asks to leave the sandbox, which takes a rule for each command",
};
/** So does this, though only on a line that would be approved without the `&`. */
const BACKGROUND: Finding = {
  kind: "protected",
  reason: "no rule can approve this line: `&` leaves a command running in the background",
};

/** Claude Code's finding for a Bash call: the strictest finding of the line and of each command in it. */
export function assessBash(input: Input, context: Context): Finding {
  const { command } = input;
  if (typeof command !== "string") return unapproved("the call has no command");
  const lineContext = new LineContext(readLine(command, context.workspace.home, context.cwd), context);
  const ofCommands = judgeCommands(lineContext) ?? RUNS_NOTHING;
  const finding =
    ofCommands.kind === "denied" ? ofCommands : stricter(ofCommands, judgeWhole(lineContext, isApproval(ofCommands)));
  if (isFinal(finding)) return finding;
  if (sandboxApproves(lineContext, input)) return approveAll(SANDBOXED, context);
  if (leavesSandbox(input, context.settings) && !isAllowedByRules(finding, lineContext)) return UNSANDBOXED;
  return finding.kind === "unapproved" && isHeldByPlan(lineContext)
    ? { kind: "planned", reason: finding.reason }
    : finding;
}

function judgeCommands(lineContext: LineContext): Finding | undefined {
  const { parts } = lineContext.context;
  let strictest: Finding | undefined;
  for (const command of lineContext.line.commands) {
    const finding = judgeCommand(command, lineContext);
    parts?.push({ ...finding, text: command.text, start: command.start, end: command.end });
    strictest = stricter(strictest, finding);
  }
  parts?.sort((first, second) => first.start - second.start);
  return strictest;
}

/** What stops the line as a whole, apart from its commands. */
function judgeWhole(lineContext: LineContext, isEachApproved: boolean): Finding | undefined {
  const { line, directory, context } = lineContext;
  const rule =
    restrictLine("deny", line, context.rules) ??
    (isEachApproved && !line.cannotApprove ? undefined : restrictLine("ask", line, context.rules));
  if (rule) return ruleFinding(rule);
  if (line.ambiguousParse) return AMBIGUOUS_PARSE;
  if (line.cannotApprove) return lineContext.requireExactRule(line.cannotApprove.reason);
  if (blocksOutsideReads(context) && (line.grouped || directory.unfollowed))
    return blockedOutsideRead("where its commands run is not known");
  const concern = checkCombination(line, directory, context);
  if (line.background && isEachApproved && !line.grouped && concern === undefined) return BACKGROUND;
  const reason = concern ?? line.mustAsk?.reason;
  return reason === undefined ? undefined : noPatternApproves(reason);
}

function isAllowedByRules({ kind }: Finding, { line, context }: LineContext): boolean {
  return kind === "allowed" && line.commands.every((command) => allowRule(command, context.rules));
}

function approveAll(finding: Finding, { parts }: Context): Finding {
  parts?.forEach(({ text, start, end }, at) => (parts[at] = { ...finding, text, start, end }));
  return finding;
}

const REPOSITORY_FILE = /^(?:\.\/)*(?:objects|refs|hooks)(?:\/|$)|(?:^|\/)head$/i;

/**
 * Why Claude Code asks about this line as a whole, though each command may be approved. `git` runs the hooks of whatever
 * repository it finds, so what comes before it matters.
 */
function checkCombination(line: Line, { targets }: Directory, { cwd }: Context): string | undefined {
  if (targets.length > 1) return "it changes directory more than once";
  if (line.commands.length === 1 || !line.commands.some(runsGit)) return undefined;
  if (targets.length > 0 && (targets[0] !== cwd || /\.\.|~/.test(line.commands[0]?.text ?? ""))) {
    return "it runs `git` after changing directory, where another repository's hooks could run; use `git -C`";
  }
  return line.commands.some(writesRepositoryFile)
    ? "it runs `git` and creates files that look like a repository"
    : undefined;
}

function runsGit(command: Command): boolean {
  const [name, next] = innermost(command.args, PATH_CHECKS);
  return (
    name?.text === "git" ||
    (name?.text === "xargs" && next !== undefined && command.args.some(({ text }) => text === "git"))
  );
}

function writesRepositoryFile({ text, args, redirects }: Command): boolean {
  if (redirects.some(({ writes, target }) => writes && REPOSITORY_FILE.test(target.text))) return true;
  const use = /head|objects|refs|hooks|["'\\]/i.test(text) ? fileUse(innermost(args, PATH_CHECKS)) : undefined;
  return use !== undefined && !use.removes && use.writes.some((arg) => REPOSITORY_FILE.test(arg.text));
}

/** A variable, or another user's home. */
const EXPANDS = /\$HOME|\s~[^\s/]/;

/** In plan mode, a hook's allow approves only a line that changes nothing, wherever it reads. */
function isHeldByPlan({ line, directory, context }: LineContext): boolean {
  if (context.mode !== "plan" || context.hook !== "allow" || context.rules.tool("allow", "Bash")) return false;
  if (line.cannotApprove || line.mustAsk || EXPANDS.test(line.text)) return true;
  if (directory.targets.length < 2 && checkCombination(line, directory, context)) return true;
  return !line.commands.every((command) => changesNothing(command, context.rules));
}

function changesNothing(command: Command, rules: Matcher): boolean {
  const { args, assignments, redirects } = command;
  if (redirects.some(({ writes, target }) => writes && target.text !== "/dev/null")) return false;
  return assignments.every(isSafeAssignment) && (readsOnly(command, rules) || /^\[\[?$/.test(args[0]?.text ?? ""));
}
