/* Critical removals, which no rule, hook or mode approves. They are also found behind wrappers and in `sh -c`. */
import { baseName, parentOf, relativeTo } from "../../../core/index.js";
import type { Context } from "../context.js";
import { quote } from "../finding.js";
import { fileUse } from "./commands/index.js";
import { words } from "./commands/words.js";
import { type Directory, directoryOf } from "./directory.js";
import { checkFiles } from "./files.js";
import { MAX_SHELLS } from "./limits.js";
import { restrictCommand } from "./restrictions.js";
import type { Argument, Command, Line } from "./syntax/line.js";
import { readLine } from "./syntax/read.js";
import { DENY_RULES, innermost, PATH_CHECKS } from "./wrappers.js";

const SHELLS = new Set(words("bash sh zsh dash ksh"));

/** Why no rule, hook or mode approves what this command removes. */
export function criticalCommand(
  command: Command,
  line: Line,
  directory: Directory,
  context: Context,
  depth = 0,
): string | undefined {
  const deepest = innermost(command.args, DENY_RULES);
  const name = baseName(deepest[0]?.text ?? "");
  if (SHELLS.has(name)) return depth < MAX_SHELLS ? criticalScript(command, deepest, context, depth + 1) : undefined;
  if (!isRemoval(name)) return undefined;
  // On a line that it has read in full, Claude Code does not look past `sudo` or `xargs`.
  const args = line.cannotApprove || line.grouped ? deepest : withoutWrappers(command.args);
  return criticalRemoval(args, directory, context);
}

function criticalScript(
  caller: Command,
  shell: readonly Argument[],
  context: Context,
  depth: number,
): string | undefined {
  const script = scriptOf(shell);
  if (!script?.includes("rm")) return undefined;
  const line = readLine(script, context.workspace.home, context.cwd);
  const directory = directoryOf(line, context);
  for (const command of line.commands) {
    const reason = criticalCommand(command, line, directory, context, depth);
    if (reason) return reason;
  }
  return caller.args[0]?.text === "xargs" ? undefined : deniedInScript(line, directory, context);
}

function scriptOf(shell: readonly Argument[]): string | undefined {
  const option = shell.findIndex(({ text }) => /^-[abd-z]*c[a-z]*$/.test(text));
  const script = option < 0 ? undefined : shell[option + 1]?.text;
  return script?.replace(/\$(\d)/, (_, digit: string) => shell[option + 2 + Number(digit)]?.text ?? "");
}

/** Deny rules reach into a script only if it removes something, and then they ask. */
function deniedInScript(line: Line, directory: Directory, context: Context): string | undefined {
  if (!line.commands.some(({ args }) => isRemoval(baseName(innermost(args, DENY_RULES)[0]?.text ?? ""))))
    return undefined;
  const denied = line.commands.find((command) => {
    if (restrictCommand(command, line, context.rules)?.effect === "deny") return true;
    const args = innermost(command.args, PATH_CHECKS);
    return checkFiles(command, args, fileUse(args), directory, context)?.kind === "denied";
  });
  return denied && `the script removes files, and a deny rule covers ${quote(denied.text)} in it`;
}

function isRemoval(name: string): boolean {
  return name === "rm" || name === "rmdir";
}

/** Here Claude Code knows a wrapper by its path too. */
function withoutWrappers(args: readonly Argument[]): readonly Argument[] {
  return innermost(
    args.map((arg, at) => (at === 0 ? { ...arg, text: baseName(arg.text) } : arg)),
    PATH_CHECKS,
  );
}

type CurrentDirectory = Pick<Directory, "cwd" | "unfollowed">;

const SUBSTITUTION = /^(?:\$\(.*\)|`.*`)(?:\/\*?)?$/s;
const TOP_LEVEL = "Users|bin|boot|dev|etc|home|lib|lib64|media|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var";
/** With the variable empty, this is the root, a glob under it or a top-level directory. */
const ROOT_IF_EMPTY = new RegExp(`^\\$(?:\\w+|\\{\\w+(?::?-|%[^}]*)?\\})/(?:$|[*$/]|(?:${TOP_LEVEL})/?\\*?$)`);

/** Why this `rm` or `rmdir` is critical; undefined if it is not, or is some other command. */
export function criticalRemoval(
  args: readonly Argument[],
  directory: CurrentDirectory,
  context: Context,
): string | undefined {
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

function dangerOfUnknown(
  text: string,
  isRecursive: boolean,
  directory: CurrentDirectory,
  context: Context,
): string | undefined {
  if (ROOT_IF_EMPTY.test(text) || text.startsWith(`${context.workspace.home}/$`))
    return "goes too far if the variable is empty";
  if (isRecursive && SUBSTITUTION.test(text)) return "depends on what another command prints";
  const path = text.replace(/^\$(?:HOME\b|\{HOME\})/, "~").replace(/^\$(?:PWD\b|\{PWD\})/, ".");
  return /[$`]/.test(path) ? undefined : dangerOf(path, directory, context);
}

function dangerOf(text: string, { cwd, unfollowed }: CurrentDirectory, context: Context): string | undefined {
  const { workspace } = context;
  const path = workspace.resolve(text, cwd);
  const danger =
    dangerAt(path, cwd, context) ??
    (/[/*]$/.test(text) ? dangerAt(workspace.symlinkAliases(path).at(-1) ?? path, cwd, context) : undefined);
  if (danger || !/(?:^|\/)\*+\/?$/.test(text)) return danger;
  const isOpen = text.endsWith("/") || /\*\/|(?:^|\/)\.\.\//.test(text) || (unfollowed && !/^[/~]/.test(text));
  return isOpen ? "could empty any directory" : undefined;
}

function dangerAt(path: string, cwd: string, { workspace }: Context): string | undefined {
  let base = path;
  while (/^\*+$/.test(baseName(base))) base = parentOf(base);
  if (base.lastIndexOf("/") === 0) return "takes the root or a top-level directory";
  if (base === workspace.home) return "takes the home directory";
  const kept = base === path ? [cwd, workspace.cwd] : [cwd, ...workspace.directories];
  return kept.some((directory) => relativeTo(base, directory) !== undefined) ? "takes a working directory" : undefined;
}
