/* The client's checks on one command of a line, in its order. */
import { ruleFinding } from "../finding.js";
import { allowRule, modeApproval } from "./allowance.js";
import { fileUse } from "./commands/index.js";
import { checkCredentials } from "./credentials.js";
import { staysPut } from "./directory.js";
import { checkFence } from "./fence.js";
import { checkFiles } from "./files.js";
import { hazardOf } from "./hazards.js";
import { isFenced } from "./paths.js";
import { criticalCommand } from "./removals.js";
import { restrictCommand } from "./restrictions.js";
import { suggestRule } from "./suggest.js";
import type { Command } from "./syntax/line.js";
import { quote } from "./syntax/reading.js";
import type { Trial } from "./trial.js";
import { stricter, unapproved, type Verdict } from "./verdict.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

const STAYS_PUT: Verdict = { kind: "built-in", reason: "the shell is already there" };

export function judgeCommand(command: Command, trial: Trial): Verdict {
  const { line, context } = trial;
  if (line.commands.length > 1 && staysPut(command, context)) return STAYS_PUT;
  const objection = ruleOrRemoval(command, trial);
  if (objection?.kind === "denied") return objection;
  if (line.obstacle) return objection ?? trial.unvouched(line.obstacle.reason);
  return stricter(objection, checkCommand(command, trial)) ?? findApproval(command, trial);
}

/** What holds even on a line that the client gives up on. */
function ruleOrRemoval(command: Command, { line, directory, context }: Trial): Verdict | undefined {
  const rule = restrictCommand(command, line, context.rules);
  if (rule) return ruleFinding(rule);
  const reason = criticalCommand(command, line, directory, context);
  return reason === undefined ? undefined : { kind: "critical", reason };
}

/** What can stop a command that a pattern matches. An exact rule for the line may approve it on the way. */
function checkCommand(command: Command, trial: Trial): Verdict | undefined {
  const { line, directory, context } = trial;
  const args = innermost(command.args, PATH_CHECKS);
  const use = fileUse(args);
  // Options leave the client unsure what a copy or a move writes, and not even an exact rule settles that.
  const unsure = args[0]?.text === "cp" || args[0]?.text === "mv" ? use?.unchecked : undefined;
  let verdict = checkFiles(command, args, use, directory, context);
  if (verdict?.kind === "protected" && (line.grouped || unsure)) verdict = unapproved(verdict.reason);
  verdict = stricter(verdict, checkCredentials(args, directory.cwd, context));
  if (isFenced(context)) verdict = stricter(verdict, checkFence(command, use, directory, context));
  if (unsure) return stricter(verdict, unapproved(unsure));
  const reason = hazardOf(command, args) ?? use?.unchecked;
  return reason === undefined ? verdict : stricter(verdict, trial.unvouched(reason));
}

function findApproval(command: Command, trial: Trial): Verdict {
  const { line, context } = trial;
  const rule = line.plain || !staysPut(command, context) ? allowRule(command, context.rules) : undefined;
  if (rule) return ruleFinding(rule);
  const byMode = modeApproval(command, context);
  if (byMode && (line.plain || line.background)) return byMode;
  const isTried = command.verbatim && line.segments[command.segment] === command.text;
  const exact = isTried ? undefined : trial.exactAllowance(command.segment);
  if (exact) return exact;
  const reason = byMode
    ? `${quote(command.text)} needs no rule on a plain line, but this line has ${trial.whyNotPlain()}`
    : `no rule allows ${quote(command.text)}`;
  return unapproved(reason, context.parts && suggestRule(command));
}
