/* The client's checks on one command of a line, in its order. */
import type { Context } from "../context.js";
import { ruleFinding } from "../finding.js";
import { allowRule, modeApproval, suggestRule } from "./allowance.js";
import { fileUse } from "./commands/index.js";
import { criticalCommand } from "./critical.js";
import { type Directory, staysPut } from "./directory.js";
import { checkFence } from "./fence.js";
import { checkFiles } from "./files.js";
import { hazardOf } from "./hazards.js";
import { isFenced, outsideFence } from "./paths.js";
import { restrictCommand } from "./restrictions.js";
import type { Command, Line } from "./syntax/line.js";
import { quote } from "./syntax/reading.js";
import { EXACT } from "./text.js";
import { stricter, unapproved, type Verdict } from "./verdict.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

const STAYS_PUT: Verdict = { kind: "built-in", reason: "the shell is already there" };

export function judgeCommand(command: Command, line: Line, directory: Directory, context: Context): Verdict {
  if (line.commands.length > 1 && staysPut(command, context)) return STAYS_PUT;
  const rule = restrictCommand(command, line, context.rules);
  if (rule?.effect === "deny") return ruleFinding(rule);
  const critical = criticalCommand(command, line, directory, context);
  const objection = rule ? ruleFinding(rule) : critical ? { kind: "critical" as const, reason: critical } : undefined;
  if (line.obstacle) return objection ?? judgeUnread(line, line.obstacle.reason, context);
  return stricter(objection, judgeRead(command, line, directory, context)) ?? judgeAllowance(command, line, context);
}

/** A line that the client gives up on passes only by a rule that spells all of it. */
export function judgeUnread(line: Line, reason: string, context: Context): Verdict {
  if (isFenced(context)) return outsideFence(reason);
  return exactAllowance(line.text.trim(), context) ?? unapproved(`no pattern can approve this line: ${reason}`);
}

/** Everything but the absence of a rule that can stop a command. An exact rule may approve it on the way. */
function judgeRead(command: Command, line: Line, directory: Directory, context: Context): Verdict | undefined {
  const args = innermost(command.args, PATH_CHECKS);
  const use = fileUse(args);
  // Options leave the client unsure what a copy or a move writes, and not even an exact rule settles that.
  const unsure = args[0]?.text === "cp" || args[0]?.text === "mv" ? use?.unchecked : undefined;
  let verdict = checkFiles(command, args, use, directory, context);
  if (verdict?.kind === "protected" && (line.grouped || unsure)) verdict = unapproved(verdict.reason);
  if (isFenced(context)) verdict = stricter(verdict, checkFence(args, directory, context));
  if (unsure) return stricter(verdict, unapproved(unsure));
  const reason = hazardOf(command, args) ?? use?.unchecked;
  return reason === undefined ? verdict : stricter(verdict, judgeUnread(line, reason, context));
}

function judgeAllowance(command: Command, line: Line, context: Context): Verdict {
  const rule = line.plain || !staysPut(command, context) ? allowRule(command, context.rules) : undefined;
  if (rule) return ruleFinding(rule);
  const byMode = modeApproval(command, context);
  if (byMode && line.plain) return byMode;
  const segment = line.segments[command.segment] ?? "";
  const exact = command.verbatim && segment === command.text ? undefined : exactAllowance(segment, context);
  if (exact) return exact;
  const reason = byMode
    ? `${quote(command.text)} needs a rule here, since the line has more than words, \`&&\`, \`||\`, \`;\` and \`|\``
    : `no rule allows ${quote(command.text)}`;
  return unapproved(reason, context.parts && suggestRule(command));
}

function exactAllowance(text: string, { rules }: Context): Verdict | undefined {
  const rule = rules.command("allow", "Bash", text, EXACT);
  return rule && ruleFinding(rule);
}

