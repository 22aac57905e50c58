import { type Input, matchesGlob, readGlob } from "../../../core/index.js";
import type { Context } from "../context.js";
import { fileUse } from "./commands/index.js";
import type { Directory } from "./directory.js";
import { hazardOf, HIDDEN_COMMENT } from "./hazards.js";
import type { LineContext } from "./line-context.js";
import { type Command, joined, type Line } from "./syntax/line.js";
import { isSafeVariable } from "./variables.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

/** Their arguments can make these run other commands. */
const PROGRAMMABLE = new Set(["find", "awk", "jq", "["]);

/** Whether the line is approved for running in the sandbox, given that no deny or ask rule stops it. */
export function sandboxApproves({ line, directory, context }: LineContext, input: Input): boolean {
  const { sandbox } = context.settings;
  if (!sandbox?.enabled || !sandbox.autoAllowBashIfSandboxed || context.mode === "plan") return false;
  if (
    leavesSandbox(input, context.settings) ||
    line.cannotApprove?.sandboxApproves === false ||
    line.mustAsk?.sandboxApproves === false
  )
    return false;
  if (line.commands.every((command) => isExcluded(command, sandbox.excludedCommands ?? []))) return false;
  return line.commands.every((command) => !setsVariable(command, line) && isSafeInSandbox(command, line, directory));
}

export function leavesSandbox(input: Input, { sandbox }: Context["settings"]): boolean {
  return (
    input["dangerouslyDisableSandbox"] === true &&
    sandbox?.enabled === true &&
    sandbox.allowUnsandboxedCommands !== false
  );
}

/** Claude Code takes any word with an equals sign in it, options aside, for a variable that might undo the sandbox. */
function setsVariable({ assignments, args }: Command, { cannotApprove }: Line): boolean {
  const settings = cannotApprove ? assignments : [...assignments, ...args.map((arg) => arg.text)];
  return settings.some((text) => {
    const equals = text.startsWith("-") ? -1 : text.indexOf("=");
    return equals >= 0 && (!isSafeVariable(text.slice(0, equals)) || text.includes("$"));
  });
}

function isSafeInSandbox(command: Command, line: Line, { unfollowed }: Directory): boolean {
  const args = innermost(command.args, PATH_CHECKS);
  const use = fileUse(args);
  if (use?.removes && (unfollowed || line.cannotApprove)) return false;
  if (PROGRAMMABLE.has(args[0]?.text ?? "") && (use?.unchecked || args.some((arg) => arg.unknown))) return false;
  const hazard = hazardOf(command, args);
  return hazard === undefined || hazard === HIDDEN_COMMENT;
}

function isExcluded(command: Command, patterns: readonly string[]): boolean {
  const text = joined(innermost(command.args, PATH_CHECKS));
  // As in a rule, a trailing ` *` may also match nothing.
  return patterns
    .map((pattern) => pattern.replace(/:\*$/, " *"))
    .some((pattern) => pattern === `${text} *` || matchesGlob(readGlob(pattern), text));
}
