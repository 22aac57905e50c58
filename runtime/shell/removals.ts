/* Finds the removals of a command, behind its wrappers and in a script that it hands to a shell. */
import type { Context } from "../context.js";
import type { Argument } from "./argument.js";
import { fileUse } from "./commands/index.js";
import { words } from "./commands/words.js";
import { criticalRemoval } from "./critical.js";
import { type Directory, directoryOf } from "./directory.js";
import { checkFiles } from "./files.js";
import { MAX_SHELLS } from "./limits.js";
import { restrictCommand } from "./restrictions.js";
import type { Command, Line } from "./syntax/line.js";
import { readLine } from "./syntax/read.js";
import { quote } from "./syntax/reading.js";
import { baseName, DENY_RULES, innermost, PATH_CHECKS } from "./wrappers.js";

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
  // On a line that it has read in full, the client does not look past `sudo` or `xargs`.
  const args = line.obstacle || line.grouped ? deepest : withoutWrappers(command.args);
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
  const option = shell.findIndex(({ text }) => /^-[a-z]*c[a-z]*$/.test(text));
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

/** Here the client knows a wrapper by its path too. */
function withoutWrappers(args: readonly Argument[]): readonly Argument[] {
  return innermost(
    args.map((arg, at) => (at === 0 ? { ...arg, text: baseName(arg.text) } : arg)),
    PATH_CHECKS,
  );
}
