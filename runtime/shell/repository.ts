/* `git` runs hooks and reads configuration from wherever it finds a repository, so the client minds what precedes it. */
import type { Context } from "../context.js";
import { fileUse } from "./commands/index.js";
import type { Directory } from "./directory.js";
import type { Command, Line } from "./syntax/line.js";
import { innermost, PATH_CHECKS } from "./wrappers.js";

const REPOSITORY_FILE = /^(?:\.\/)*(?:objects|refs|hooks)(?:\/|$)|(?:^|\/)head$/i;

/** Why the client asks about this line as a whole, though each command may be approved. */
export function combinationConcern(line: Line, { targets }: Directory, { cwd }: Context): string | undefined {
  if (targets.length > 1) return "it changes directory more than once";
  if (line.commands.length === 1 || !line.commands.some(runsGit)) return undefined;
  if (targets.length > 0 && (targets[0] !== cwd || /\.\.|~/.test(line.commands[0]?.text ?? ""))) {
    return "it runs `git` after changing directory, where another repository's hooks could run; use `git -C`";
  }
  return line.commands.some(writesRepositoryFile)
    ? "it runs `git` and creates files that look like a repository"
    : undefined;
}

function runsGit(command: Command): boolean {
  const [name, next] = innermost(command.args, PATH_CHECKS);
  return (
    name?.text === "git" ||
    (name?.text === "xargs" && next !== undefined && command.args.some(({ text }) => text === "git"))
  );
}

function writesRepositoryFile({ text, args, redirects }: Command): boolean {
  if (redirects.some(({ writes, target }) => writes && REPOSITORY_FILE.test(target.text))) return true;
  const use = /head|objects|refs|hooks|["'\\]/i.test(text) ? fileUse(innermost(args, PATH_CHECKS)) : undefined;
  return use !== undefined && !use.removes && use.writes.some((arg) => REPOSITORY_FILE.test(arg.text));
}
