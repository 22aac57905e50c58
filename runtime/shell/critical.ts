/* Removals that no rule, hook or mode approves. */
import { posix } from "node:path";
import type { Context } from "../context.js";
import { relativeTo } from "../paths/workspace.js";
import type { Argument } from "./argument.js";
import type { Directory } from "./directory.js";
import { quote } from "./syntax/reading.js";
import { baseName } from "./wrappers.js";

type Place = Pick<Directory, "cwd" | "lost">;

const SUBSTITUTION = /^(?:\$\(.*\)|`.*`)(?:\/\*?)?$/s;
const TOP_LEVEL = "Users|bin|boot|dev|etc|home|lib|lib64|media|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var";
/** With the variable empty, this is the root, a glob under it or a top-level directory. */
const ROOT_IF_EMPTY = new RegExp(`^\\$(?:\\w+|\\{\\w+(?::?-|%[^}]*)?\\})/(?:$|[*$/]|(?:${TOP_LEVEL})/?\\*?$)`);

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
