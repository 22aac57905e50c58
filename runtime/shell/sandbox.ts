import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { fileUse } from "./commands/index.js";
import type { Directory } from "./directory.js";
import { hazardOf, HIDDEN_COMMENT } from "./hazards.js";
import { type Command, joined, type Line } from "./syntax/line.js";
import type { Trial } from "./trial.js";
import { isSafeVariable } from "./variables.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

/** Their arguments can make these run other commands. */
const PROGRAMMABLE = new Set(["find", "awk", "jq", "["]);

/** Whether the line is approved for running in the sandbox, given that no deny or ask rule stops it. */
export function sandboxApproves({ line, directory, context }: Trial, input: Input): boolean {
  const { sandbox } = context.settings;
  if (!sandbox?.enabled || !sandbox.autoAllowBashIfSandboxed || context.mode === "plan") return false;
  if (leavesSandbox(input, context.settings) || line.obstacle?.confined === false || line.doubt?.confined === false)
    return false;
  if (line.commands.every((command) => isExcluded(command, sandbox.excludedCommands ?? []))) return false;
  return line.commands.every((command) => !setsVariable(command, line) && isConfined(command, line, directory));
}

export function leavesSandbox(input: Input, { sandbox }: Context["settings"]): boolean {
  return (
    input["dangerouslyDisableSandbox"] === true &&
    sandbox?.enabled === true &&
    sandbox.allowUnsandboxedCommands !== false
  );
}

/** The client takes any word with an equals sign in it, options aside, for a variable that might undo the sandbox. */
function setsVariable({ assignments, args }: Command, { obstacle }: Line): boolean {
  const settings = obstacle ? assignments : [...assignments, ...args.map((arg) => arg.text)];
  return settings.some((text) => {
    const equals = text.startsWith("-") ? -1 : text.indexOf("=");
    return equals >= 0 && (!isSafeVariable(text.slice(0, equals)) || text.includes("$"));
  });
}

function isConfined(command: Command, line: Line, { lost }: Directory): boolean {
  const args = innermost(command.args, PATH_CHECKS);
  const use = fileUse(args);
  if (use?.removes && (lost || line.obstacle)) return false;
  if (PROGRAMMABLE.has(args[0]?.text ?? "") && (use?.unchecked || args.some((arg) => arg.unknown))) return false;
  const hazard = hazardOf(command, args);
  return hazard === undefined || hazard === HIDDEN_COMMENT;
}

function isExcluded(command: Command, patterns: readonly string[]): boolean {
  const text = joined(innermost(command.args, PATH_CHECKS));
  return patterns.some((pattern) => matchesWildcard(pattern.replace(/:\*$/, " *"), text));
}

/** As in a rule, a star is any text, and a trailing ` *` may also be nothing. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined || pattern === `${text} *`) return pattern === text || last !== undefined;
  let at = text.startsWith(first) ? first.length : -1;
  for (const literal of rest) {
    const found = at < 0 ? -1 : text.indexOf(literal, at);
    at = found < 0 ? -1 : found + literal.length;
  }
  return at >= 0 && at <= text.length - last.length && text.endsWith(last);
}
