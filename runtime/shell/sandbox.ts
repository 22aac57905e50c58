import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { fileUse } from "./commands/index.js";
import type { Directory } from "./directory.js";
import { hazardOf } from "./hazards.js";
import type { Command, Line } from "./syntax/line.js";
import { isSafeAssignment, isSafeVariable } from "./variables.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

/** Whether the line is approved for running in the sandbox, given that no deny or ask rule stops it. */
export function sandboxApproves(line: Line, input: Input, directory: Directory, { settings, mode }: Context): boolean {
  const { sandbox } = settings;
  if (!sandbox?.enabled || !sandbox.autoAllowBashIfSandboxed || mode === "plan") return false;
  if (leavesSandbox(input, settings)) return false;
  if (line.obstacle?.confined === false || !line.variables.every(isSafeVariable)) return false;
  const excluded = sandbox.excludedCommands ?? [];
  if (line.commands.every((command) => isExcluded(command, excluded))) return false;
  return line.commands.every((command) => isConfined(command, line, directory));
}

export function leavesSandbox(input: Input, { sandbox }: Context["settings"]): boolean {
  return (
    input["dangerouslyDisableSandbox"] === true &&
    sandbox?.enabled === true &&
    sandbox.allowUnsandboxedCommands !== false
  );
}

function isConfined(command: Command, line: Line, { lost }: Directory): boolean {
  if (!command.assignments.every(isSafeAssignment)) return false;
  const args = innermost(command.args, PATH_CHECKS);
  const name = args[0]?.text;
  const use = fileUse(args);
  if (use?.removes && (lost || line.obstacle)) return false;
  if (name === "find" && (use?.unchecked || args.some((arg) => arg.unknown))) return false;
  return hazardOf(command, args) === undefined;
}

function isExcluded(command: Command, patterns: readonly string[]): boolean {
  const text = innermost(command.args, PATH_CHECKS)
    .map((arg) => arg.text)
    .join(" ");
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
