/* Claude Code's checks on one command of a line, in its order. */
import { type Finding, quote, ruleFinding, stricter, unapproved } from "../finding.js";
import { allowRule, modeApproval, textForRules } from "./allowance.js";
import { fileUse } from "./commands/index.js";
import { isNoOpCd } from "./directory.js";
import { checkCredentials, checkFiles } from "./files.js";
import { hazardOf } from "./hazards.js";
import type { LineContext } from "./line-context.js";
import { checkOutsideReads } from "./outside-reads.js";
import { blocksOutsideReads } from "./paths.js";
import { criticalCommand } from "./removals.js";
import { restrictCommand } from "./restrictions.js";
import type { Command } from "./syntax/line.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

const NO_OP_CD: Finding = { kind: "built-in", reason: "the shell is already there" };

export function judgeCommand(command: Command, lineContext: LineContext): Finding {
  const { line, context } = lineContext;
  if (line.commands.length > 1 && isNoOpCd(command, context)) return NO_OP_CD;
  const objection = ruleOrRemoval(command, lineContext);
  if (objection?.kind === "denied") return objection;
  if (line.cannotApprove) return objection ?? lineContext.requireExactRule(line.cannotApprove.reason);
  return stricter(objection, checkCommand(command, lineContext)) ?? findApproval(command, lineContext);
}

/** Deny and ask rules and critical removals, which apply even to a line that Claude Code cannot analyse. */
function ruleOrRemoval(command: Command, { line, directory, context }: LineContext): Finding | undefined {
  const rule = restrictCommand(command, line, context.rules);
  if (rule) return ruleFinding(rule);
  const reason = criticalCommand(command, line, directory, context);
  return reason === undefined ? undefined : { kind: "critical", reason };
}

/** What can stop a command that a pattern matches. An exact rule for the line may approve it on the way. */
function checkCommand(command: Command, lineContext: LineContext): Finding | undefined {
  const { line, directory, context } = lineContext;
  const args = innermost(command.args, PATH_CHECKS);
  const use = fileUse(args);
  // Options leave Claude Code unsure what a copy or a move writes, and not even an exact rule settles that.
  const unsure = args[0]?.text === "cp" || args[0]?.text === "mv" ? use?.unchecked : undefined;
  let finding = checkFiles(command, args, use, directory, context);
  if (finding?.kind === "protected" && (line.grouped || unsure)) finding = unapproved(finding.reason);
  finding = stricter(finding, checkCredentials(args, directory.cwd, context));
  if (blocksOutsideReads(context)) finding = stricter(finding, checkOutsideReads(command, use, directory, context));
  if (unsure) return stricter(finding, unapproved(unsure));
  const reason = hazardOf(command, args) ?? use?.unchecked;
  return reason === undefined ? finding : stricter(finding, lineContext.requireExactRule(reason));
}

function findApproval(command: Command, lineContext: LineContext): Finding {
  const { line, context } = lineContext;
  const rule = line.plain || !isNoOpCd(command, context) ? allowRule(command, context.rules) : undefined;
  if (rule) return ruleFinding(rule);
  const byMode = modeApproval(command, context);
  if (byMode && (line.plain || line.background)) return byMode;
  const isTried = command.verbatim && line.segments[command.segment] === command.text;
  const exact = isTried ? undefined : lineContext.exactAllowance(command.segment);
  if (exact) return exact;
  const reason = byMode
    ? `${quote(command.text)} needs no rule on a plain line, but this line has ${lineContext.whyNotPlain()}`
    : `no rule allows ${quote(command.text)}`;
  return context.parts ? { ...unapproved(reason), unmatched: textForRules(command) } : unapproved(reason);
}
