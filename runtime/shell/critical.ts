/* Removals that no rule, hook or mode approves. */
import { posix } from "node:path";
import type { Context } from "../context.js";
import { relativeTo } from "../paths/workspace.js";
import type { Argument } from "./argument.js";
import { words } from "./commands/words.js";
import { type Directory, directoryOf } from "./directory.js";
import { MAX_SHELLS } from "./limits.js";
import type { Command, Line } from "./syntax/line.js";
import { readLine } from "./syntax/read.js";
import { quote } from "./syntax/reading.js";
import { baseName, DENY_RULES, innermost, PATH_CHECKS } from "./wrappers.js";

type Place = Pick<Directory, "cwd" | "lost">;

const SUBSTITUTION = /^(?:\$\(.*\)|`.*`)(?:\/\*?)?$/s;
const SHELLS = new Set(words("bash sh zsh dash ksh"));
const TOP_LEVEL = "Users|bin|boot|dev|etc|home|lib|lib64|media|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var";
/** With the variable empty, this is the root, a glob under it or a top-level directory. */
const ROOT_IF_EMPTY = new RegExp(`^\\$(?:\\w+|\\{\\w+(?::?-|%[^}]*)?\\})/(?:$|[*$/]|(?:${TOP_LEVEL})/?\\*?$)`);

/** Why this command, or a script that it hands to a shell, is a critical removal. */
export function criticalCommand(
  command: Command,
  line: Line,
  directory: Directory,
  context: Context,
  depth = 0,
): string | undefined {
  const deepest = innermost(command.args, DENY_RULES);
  const name = baseName(deepest[0]?.text ?? "");
  if (SHELLS.has(name)) return depth < MAX_SHELLS ? criticalScript(deepest, context, depth + 1) : undefined;
  if (name !== "rm" && name !== "rmdir") return undefined;
  // On a line that it has read in full, the client does not look past `sudo` or `xargs`.
  const args = line.obstacle || line.grouped ? deepest : withoutWrappers(command.args);
  return criticalRemoval(args, directory, context);
}

/** Why this `rm` or `rmdir` is critical; undefined if it is not, or is some other command. */
export function criticalRemoval(args: readonly Argument[], directory: Place, context: Context): string | undefined {
  if (!/^rm(?:dir)?$/.test(baseName(args[0]?.text ?? ""))) return undefined;
  const isRecursive = args.some(({ text }) => /^-(?:[a-zA-Z]*[rR]|-recursive)/.test(text));
  let options = true;
  for (const arg of args.slice(1)) {
    if (options && arg.text.startsWith("-")) {
      options = arg.text !== "--";
      continue;
    }
    const danger = arg.unknown
      ? dangerOfUnknown(arg.text, isRecursive, directory, context)
      : dangerOf(arg.text, directory, context);
    if (danger) return `removing ${quote(arg.text)} ${danger}`;
  }
  return undefined;
}

function criticalScript(args: readonly Argument[], context: Context, depth: number): string | undefined {
  const option = args.findIndex(({ text }) => /^-[a-z]*c[a-z]*$/.test(text));
  const script = option < 0 ? undefined : args[option + 1]?.text;
  if (!script?.includes("rm")) return undefined;
  const filled = script.replace(/\$(\d)/, (_, digit: string) => args[option + 2 + Number(digit)]?.text ?? "");
  const line = readLine(filled, context.workspace.home);
  const directory = directoryOf(line, context);
  for (const command of line.commands) {
    const reason = criticalCommand(command, line, directory, context, depth);
    if (reason) return reason;
  }
  return undefined;
}

function dangerOfUnknown(text: string, isRecursive: boolean, place: Place, context: Context): string | undefined {
  if (ROOT_IF_EMPTY.test(text) || text.startsWith(`${context.workspace.home}/$`))
    return "goes too far if the variable is empty";
  if (isRecursive && SUBSTITUTION.test(text)) return "depends on what another command prints";
  const path = text.replace(/^\$(?:HOME\b|\{HOME\})/, "~").replace(/^\$(?:PWD\b|\{PWD\})/, ".");
  return /[$`]/.test(path) ? undefined : dangerOf(path, place, context);
}

function dangerOf(text: string, { cwd, lost }: Place, context: Context): string | undefined {
  const { workspace } = context;
  const path = workspace.resolve(text, cwd);
  const danger =
    dangerAt(path, cwd, context) ??
    (/[/*]$/.test(text) ? dangerAt(workspace.spellings(path).at(-1) ?? path, cwd, context) : undefined);
  if (danger || !/(?:^|\/)\*+\/?$/.test(text)) return danger;
  const isOpen = text.endsWith("/") || /\*\/|(?:^|\/)\.\.\//.test(text) || (lost && !/^[/~]/.test(text));
  return isOpen ? "could empty any directory" : undefined;
}

function dangerAt(path: string, cwd: string, { workspace }: Context): string | undefined {
  let base = path;
  while (/^\*+$/.test(posix.basename(base))) base = posix.dirname(base);
  if (base.lastIndexOf("/") === 0) return "takes the root or a top-level directory";
  if (base === workspace.home) return "takes the home directory";
  const kept = base === path ? [cwd, workspace.cwd] : [cwd, ...workspace.directories];
  return kept.some((directory) => relativeTo(base, directory) !== undefined) ? "takes a working directory" : undefined;
}

/** Here the client knows a wrapper by its path too. */
function withoutWrappers(args: readonly Argument[]): readonly Argument[] {
  return innermost(
    args.map((arg, at) => (at === 0 ? { ...arg, text: baseName(arg.text) } : arg)),
    PATH_CHECKS,
  );
}
