/* Where a line's commands run. The client follows one kind of `cd`, and distrusts every other. */
import type { Context } from "../context.js";
import type { Argument } from "./argument.js";
import type { Command, Line } from "./syntax/line.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

export interface Directory {
  /** What the client resolves the paths of commands other than `cd` against. */
  readonly cwd: string;
  /** The line changes directory in a way that the client does not follow. */
  readonly lost: boolean;
  /** Where each `cd` seems to lead. Deny rules are tried from there too. */
  readonly targets: readonly string[];
}

const MOVES = new Set(["cd", "pushd", "popd"]);

export function directoryOf(line: Line, context: Context): Directory {
  const { cwd, workspace } = context;
  const targets: string[] = [];
  let followed = false;
  for (const command of line.commands) {
    const args = innermost(command.args, PATH_CHECKS);
    if (!MOVES.has(args[0]?.text ?? "") || staysPut(command, context)) continue;
    const operand = destination(args);
    const target = workspace.resolve(operand?.text ?? "~", targets.at(-1) ?? cwd);
    followed = line.chained && command === line.commands[0] && isFollowable(args) && workspace.contains(target);
    // Paths are checked from every target, and one long line can hold thousands.
    if (targets.length < MAX_TARGETS) targets.push(target);
  }
  return { cwd: followed ? (targets[0] ?? cwd) : cwd, lost: targets.length > 0 && !followed, targets };
}

const MAX_TARGETS = 8;

/** The client drops a `cd` to where the shell already is, if it is written just so. */
export function staysPut({ text }: Command, { cwd }: Context): boolean {
  return text.length === cwd.length + 3 && text.startsWith("cd ") && text.endsWith(cwd);
}

export function destination(args: readonly Argument[]): Argument | undefined {
  return args.find(({ text }, at) => at > 0 && !/^-./.test(text));
}

/** `CDPATH` could send a bare name anywhere, and `..` depends on symlinks. */
function isFollowable(args: readonly Argument[]): boolean {
  const [name, operand] = args;
  if (name?.text !== "cd" || args.length !== 2 || !operand || operand.unknown || operand.glob) return false;
  return /^(?:\/|\.\/|\.$)/.test(operand.text) && !operand.text.split("/").includes("..");
}
