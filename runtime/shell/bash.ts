import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { allowRule } from "./allowance.js";
import { judgeCommand } from "./judge.js";
import { isFenced, outsideFence } from "./paths.js";
import { isHeldByPlan } from "./plan.js";
import { combinationConcern } from "./repository.js";
import { restrictLine } from "./restrictions.js";
import { leavesSandbox, sandboxApproves } from "./sandbox.js";
import { readLine } from "./syntax/read.js";
import { beyondPatterns, Trial } from "./trial.js";
import { isApproval, isFinal, stricter, unapproved, type Verdict } from "./verdict.js";

const RUNS_NOTHING: Finding = { kind: "built-in", reason: "the line runs no command" };
const SANDBOXED: Finding = { kind: "sandboxed", reason: "it runs in the sandbox, which approves it" };
const MURKY: Finding = {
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

/** What the client makes of a Bash call: the strictest finding of the line and of each command in it. */
export function assessBash(input: Input, context: Context): Finding {
  const { command } = input;
  if (typeof command !== "string") return unapproved("the call has no command");
  const trial = new Trial(readLine(command, context.workspace.home, context.cwd), context);
  const ofCommands = judgeCommands(trial) ?? RUNS_NOTHING;
  const finding =
    ofCommands.kind === "denied" ? ofCommands : stricter(ofCommands, judgeWhole(trial, isApproval(ofCommands)));
  if (isFinal(finding)) return finding;
  if (sandboxApproves(trial, input)) return approveAll(SANDBOXED, context);
  if (leavesSandbox(input, context.settings) && !isAllowedByRules(finding, trial)) return UNSANDBOXED;
  return finding.kind === "unapproved" && isHeldByPlan(trial) ? { kind: "planned", reason: finding.reason } : finding;
}

function judgeCommands(trial: Trial): Verdict | undefined {
  const { parts } = trial.context;
  let strictest: Verdict | undefined;
  for (const command of trial.line.commands) {
    const verdict = judgeCommand(command, trial);
    parts?.push({ ...verdict, text: command.text, start: command.start, end: command.end });
    strictest = stricter(strictest, verdict);
  }
  parts?.sort((first, second) => first.start - second.start);
  return strictest;
}

/** What stops the line as a whole, apart from its commands. */
function judgeWhole(trial: Trial, isEachApproved: boolean): Verdict | undefined {
  const { line, directory, context } = trial;
  const rule =
    restrictLine("deny", line, context.rules) ??
    (isEachApproved && !line.obstacle ? undefined : restrictLine("ask", line, context.rules));
  if (rule) return ruleFinding(rule);
  if (line.murky) return MURKY;
  if (line.obstacle) return trial.unvouched(line.obstacle.reason);
  if (isFenced(context) && (line.grouped || directory.lost)) return outsideFence("where its commands run is not known");
  const concern = combinationConcern(line, directory, context);
  if (line.background && isEachApproved && !line.grouped && concern === undefined) return BACKGROUND;
  const reason = concern ?? line.doubt?.reason;
  return reason === undefined ? undefined : beyondPatterns(reason);
}

function isAllowedByRules({ kind }: Finding, { line, context }: Trial): boolean {
  return kind === "allowed" && line.commands.every((command) => allowRule(command, context.rules));
}

function approveAll(finding: Finding, { parts }: Context): Finding {
  parts?.forEach(({ text, start, end }, at) => (parts[at] = { ...finding, text, start, end }));
  return finding;
}
