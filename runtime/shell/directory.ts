/* Where a line's commands run. The client follows one kind of `cd`, and distrusts every other. */
import type { Context } from "../context.js";
import { readsOnly } from "./allowance.js";
import type { Argument } from "./argument.js";
import { MAX_DIRECTORIES } from "./limits.js";
import type { Command, Line } from "./syntax/line.js";
import { spelling } from "./text.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

export interface Directory {
  /** What the client resolves the paths of commands other than `cd` against. */
  readonly cwd: string;
  /** The line changes directory in a way that the client does not follow. */
  readonly lost: boolean;
  /** It is lost, and not even sure where the `cd` leads or what else happens on the line. */
  readonly vague: boolean;
  /** Where each `cd` seems to lead. Deny rules are tried from there too. */
  readonly targets: readonly string[];
}

const MOVES = new Set(["cd", "pushd", "popd"]);

export function directoryOf(line: Line, context: Context): Directory {
  const { cwd, workspace } = context;
  const targets: string[] = [];
  let leading = true;
  let vague = false;
  for (const command of line.commands) {
    if (staysPut(command, context)) continue;
    const args = innermost(command.args, PATH_CHECKS);
    if (MOVES.has(args[0]?.text ?? "") && targets.length < MAX_DIRECTORIES) {
      const target = workspace.resolve(destination(args)?.text ?? "~", targets.at(-1) ?? cwd);
      vague ||= !leading || !isFollowable(command) || !workspace.contains(target);
      targets.push(target);
    }
    leading = false;
  }
  const [target] = targets;
  const followed = target !== undefined && !vague && !/[;|&\n]/.test(line.text.replaceAll("&&", ""));
  const lost = target !== undefined && !followed;
  vague ||= lost && !line.commands.every((command) => onlyLooks(command, context));
  return { cwd: followed ? target : cwd, lost, vague, targets };
}

/** On a line of nothing but these, the client tries deny rules from both sides of the `cd` and is content. */
function onlyLooks(command: Command, { rules }: Context): boolean {
  const { args, assignments, verbatim } = command;
  if (args[0]?.text === "cd") return verbatim;
  return assignments.length === 0 && !args.some(({ glob }) => glob) && readsOnly(command, rules);
}

/** The client drops a `cd` to where the shell already is, if it is written just so. */
export function staysPut(command: Command, { cwd }: Context): boolean {
  const { args, redirects } = command;
  return args[1]?.text === cwd && redirects.length === 0 && spelling(command) === `cd ${cwd}`;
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
