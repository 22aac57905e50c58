/* With `blockReadsOutsideWorkingDirectories`, a command that could read anywhere unseen asks in every mode. */
import { baseName } from "../../../core/index.js";
import type { Context } from "../context.js";
import { type Finding, quote } from "../finding.js";
import type { FileUse } from "./commands/index.js";
import type { Directory } from "./directory.js";
import { blockedOutsideRead, checkRead, isReadable } from "./paths.js";
import { type Argument, type Command, joined } from "./syntax/line.js";
import { isSafeAssignment } from "./variables.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

const INTERPRETER = /^(?:python[\d.]*|node|perl|ruby|php|bash|sh|zsh|dash|ksh|bun|deno)$/;
const INLINE_CODE = /^(?:-[a-z]*[ceEpr]|--eval|--print|eval|-)$/;
/** Claude Code does not take the words of these for paths. */
const PATHLESS =
  /^(?:echo|test|\[|git (?:add|am|apply|blame|clone|commit|fetch|init|log|ls-files|push|show|worktree)) /;

export function checkOutsideReads(
  command: Command,
  use: FileUse | undefined,
  directory: Directory,
  context: Context,
): Finding | undefined {
  const args = innermost(command.args, PATH_CHECKS);
  const reason = unseenReads(command, args, use);
  if (reason !== undefined) return blockedOutsideRead(reason);
  const inputs = command.redirects.filter(({ writes }) => !writes).map(({ target }) => target);
  const operands = (PATHLESS.test(joined(args)) ? [] : args.slice(1)).filter((arg) => !use?.writes.includes(arg));
  const paths = [...operands, ...inputs].filter((arg) => exists(arg, directory, context));
  const outside = paths.find((arg) => isOutside(arg, directory, context));
  return (
    deniedRead(paths, directory, context) ??
    (outside && blockedOutsideRead(`${quote(outside.text)} is outside the working directories`))
  );
}

function deniedRead(paths: readonly Argument[], directory: Directory, context: Context): Finding | undefined {
  return paths.map((path) => checkRead(path, directory, context)).find((finding) => finding?.kind === "denied");
}

function unseenReads(
  { assignments }: Command,
  args: readonly Argument[],
  use: FileUse | undefined,
): string | undefined {
  const name = baseName(args[0]?.text ?? "");
  if (INTERPRETER.test(name) && (args.length === 1 || args.some(({ text }) => INLINE_CODE.test(text)))) {
    return `the code given to ${quote(name)} could read any file`;
  }
  if (name === "xargs") return "`xargs` could be fed any path";
  if (name === "sed" && use?.writes.length) return "this `sed` script could read any file";
  const setting = assignments.find((assignment) => !isSafeAssignment(assignment));
  if (setting) return `${quote(setting)} could point the command at any file`;
  const unknown = args.find((arg, at) => arg.unknown && !(name === "git" && args[at - 1]?.text === "-m"));
  return unknown && `where ${quote(unknown.text)} leads is not known`;
}

function isOutside({ text }: Argument, { cwd }: Directory, context: Context): boolean {
  const path = context.workspace.resolve(text, cwd);
  return !isReadable(context.workspace.symlinkAliases(path).at(-1) ?? path, context);
}

/** Claude Code takes any word for a path, whatever the command, if something is there. */
function exists({ text }: Argument, { cwd }: Directory, { workspace }: Context): boolean {
  return workspace.disk.realPath(workspace.resolve(text, cwd)) !== undefined;
}
