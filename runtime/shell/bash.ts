import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { allowRule, readsOnly } from "./allowance.js";
import { type Directory, directoryOf } from "./directory.js";
import { judgeCommand, judgeUnread } from "./judge.js";
import { isFenced, outsideFence } from "./paths.js";
import { combinationConcern } from "./repository.js";
import { restrictLine } from "./restrictions.js";
import { leavesSandbox, sandboxApproves } from "./sandbox.js";
import type { Line } from "./syntax/line.js";
import { readLine } from "./syntax/read.js";
import { isFinal, stricter, unapproved, type Verdict } from "./verdict.js";

const RUNS_NOTHING: Finding = { kind: "built-in", reason: "the line runs no command" };
const SANDBOXED: Finding = { kind: "sandboxed", reason: "it runs in the sandbox, which approves it" };
const UNSANDBOXED: Finding = {
  kind: "protected",
  reason: "it asks to leave the sandbox, which takes a rule for each command",
};

/** What the client makes of a Bash call: the strictest finding of the line and of each command in it. */
export function assessBash(input: Input, context: Context): Finding {
  const { command } = input;
  if (typeof command !== "string") return unapproved("the call has no command");
  const line = readLine(command, context.workspace.home);
  const directory = directoryOf(line, context);
  const finding =
    stricter(judgeCommands(line, directory, context), judgeWhole(line, directory, context)) ?? RUNS_NOTHING;
  if (isFinal(finding)) return finding;
  if (sandboxApproves(line, input, directory, context)) return approveAll(SANDBOXED, context);
  if (leavesSandbox(input, context.settings) && !isAllowedByRules(finding, line, context)) return UNSANDBOXED;
  return isHeldByPlan(finding, line, directory, context) ? { kind: "planned", reason: finding.reason } : finding;
}

function judgeCommands(line: Line, directory: Directory, context: Context): Verdict | undefined {
  let strictest: Verdict | undefined;
  for (const command of line.commands) {
    const verdict = judgeCommand(command, line, directory, context);
    context.parts?.push({ ...verdict, text: command.text, start: command.start, end: command.end });
    strictest = stricter(strictest, verdict);
  }
  if (line.commands.length > 1) context.parts?.sort((first, second) => first.start - second.start);
  return strictest;
}

/** What stops the line as a whole, apart from its commands. */
function judgeWhole(line: Line, directory: Directory, context: Context): Verdict | undefined {
  const rule = restrictLine(line, context.rules);
  if (rule) return ruleFinding(rule);
  if (line.obstacle) return judgeUnread(line, line.obstacle.reason, context);
  const reason = line.doubt?.reason ?? combinationConcern(line, directory, context);
  if (reason === undefined) return undefined;
  const isAstray = line.grouped || directory.targets.length > 1;
  return isAstray && isFenced(context)
    ? outsideFence(reason)
    : unapproved(`no pattern can approve this line: ${reason}`);
}

function isAllowedByRules(finding: Finding, { commands }: Line, { rules }: Context): boolean {
  return finding.kind === "allowed" && commands.every((command) => allowRule(command, rules));
}

function approveAll(finding: Finding, { parts }: Context): Finding {
  parts?.forEach(({ text, start, end }, at) => (parts[at] = { ...finding, text, start, end }));
  return finding;
}

/** In plan mode, a hook's allow lifts only a line that changes nothing. */
function isHeldByPlan(finding: Finding, line: Line, directory: Directory, context: Context): boolean {
  if (context.mode !== "plan" || context.hook !== "allow" || finding.kind !== "unapproved") return false;
  if (context.rules.tool("allow", "Bash")) return false;
  if (
    line.obstacle ||
    line.doubt ||
    /\s~[^\s/]/.test(line.text) ||
    (directory.targets.length === 1 && combinationConcern(line, directory, context))
  )
    return true;
  return !line.commands.every(
    (command) =>
      readsOnly(command) && command.redirects.every(({ writes, target }) => !writes || target.text === "/dev/null"),
  );
}
