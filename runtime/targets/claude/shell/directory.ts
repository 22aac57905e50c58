/* Where a line's commands run. Claude Code follows one kind of `cd`, and is stricter after any other. */
import type { Context } from "../context.js";
import { matchPath } from "../paths/rules.js";
import { readsOnly } from "./allowance.js";
import { MAX_DIRECTORIES, MAX_POSSIBLE_PATHS } from "./limits.js";
import type { Argument, Command, Line } from "./syntax/line.js";
import { commandText } from "./text.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

export interface Directory {
  /** What Claude Code resolves the paths of commands other than `cd` against. */
  readonly cwd: string;
  /** The line changes directory in a way that Claude Code does not follow. */
  readonly unfollowed: boolean;
  /** Besides, the destination is unclear, or the line does more than read plain paths. */
  readonly uncertain: boolean;
  /** Where each `cd` seems to lead. Deny rules are tried from there too. */
  readonly targets: readonly string[];
}

const MOVES = new Set(["cd", "pushd", "popd"]);

export function directoryOf(line: Line, context: Context): Directory {
  const { cwd, workspace } = context;
  const targets: string[] = [];
  let leading = true;
  let uncertain = false;
  for (const command of line.commands) {
    if (isNoOpCd(command, context)) continue;
    const args = innermost(command.args, PATH_CHECKS);
    if (MOVES.has(args[0]?.text ?? "") && targets.length < MAX_DIRECTORIES) {
      const target = workspace.resolve(destination(args)?.text ?? "~", targets.at(-1) ?? cwd);
      uncertain ||= !leading || !isFollowable(command) || !workspace.contains(target);
      targets.push(target);
    }
    leading = false;
  }
  const [target] = targets;
  const followed = target !== undefined && !uncertain && !/[;|&\n]/.test(line.text.replaceAll("&&", ""));
  const unfollowed = target !== undefined && !followed;
  uncertain ||=
    unfollowed && !line.commands.every((command) => readsOnlyPlainPaths(command, [cwd, ...targets], context));
  return { cwd: followed ? target : cwd, unfollowed, uncertain, targets };
}

/** If a line has only such commands, Claude Code tries deny rules from both sides of the `cd`, and does not ask. */
function readsOnlyPlainPaths(command: Command, folders: readonly string[], context: Context): boolean {
  const { args, assignments, verbatim } = command;
  if (args[0]?.text === "cd") return verbatim;
  if (assignments.length > 0 || args.some(({ glob }) => glob) || !readsOnly(command, context.rules)) return false;
  // The answer matters only under a deny rule, and resolving paths is slow.
  if (!context.rules.has("deny", "Read")) return true;
  const paths = args.slice(1).flatMap(({ text }) => possiblePaths(text));
  return paths.length <= MAX_POSSIBLE_PATHS && paths.every((path) => isPlainPath(path, folders, context));
}

/** Any argument could name a file, even one of `echo`. So could what follows an `=`, an `@` or a short option in it. */
function possiblePaths(word: string): string[] {
  const options = /^-([a-zA-Z\d]*)/.exec(word)?.[1] ?? "";
  const afterOptions = Array.from(options, (_, at) => word.slice(at + 2));
  return [word, ...afterOptions, ...Array.from(word.matchAll(/=|(?<=^|=)@/g), ({ index }) => word.slice(index + 1))];
}

/** The path has no expansion and no `..`, and from each folder it leads to a file that may be read. */
function isPlainPath(text: string, folders: readonly string[], context: Context): boolean {
  const { workspace } = context;
  if (/^[=~]|[{}$`]|(?:^|\/)\.\.(?:\/|$)/.test(text)) return false;
  return folders.every((folder) => {
    const aliases = workspace.symlinkAliases(workspace.resolve(text, folder));
    if (matchPath(context, "deny", "Read", aliases)) return false;
    return (
      aliases.every((path) => workspace.contains(path)) || matchPath(context, "allow", "Read", aliases) !== undefined
    );
  });
}

/** Claude Code drops a `cd` to where the shell already is, if it is written exactly as `cd CWD`. */
export function isNoOpCd(command: Command, { cwd }: Context): boolean {
  const { args, redirects } = command;
  return args[1]?.text === cwd && redirects.length === 0 && commandText(command) === `cd ${cwd}`;
}

export function destination(args: readonly Argument[]): Argument | undefined {
  return args.find(({ text }, at) => at > 0 && !/^-./.test(text));
}

/** `CDPATH` could send a bare name anywhere, and `..` depends on symlinks. */
function isFollowable({ text, args, redirects }: Command): boolean {
  const [name, operand] = args;
  if (
    name?.text !== "cd" ||
    args.length !== 2 ||
    !operand ||
    operand.glob ||
    redirects.length > 0 ||
    text.includes("$")
  )
    return false;
  return /^(?:\/|\.\/|\.$)/.test(operand.text) && !operand.text.split("/").includes("..");
}
