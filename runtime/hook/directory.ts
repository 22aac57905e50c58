// What the directory in which a command runs means for its approval.
import { isInside } from "../paths/access.js";
import type { Case } from "./case.js";
import type { Invocation } from "./command/invocation.js";
import type { Field } from "./line/field.js";
import { entriesOf } from "./line/glob.js";
import { hasHole } from "./line/holes.js";
import type { Reading, Run } from "./line/reading.js";

/** After `cd` into a symlink, a program's `..` starts from where the link leads. */
export function directoriesOf(cwd: string, { context }: Case): readonly string[] {
  return cwd === context.cwd || hasHole(cwd) ? [cwd] : context.workspace.spellings(cwd);
}

export function directoryConcern(
  { cwd }: Run,
  commands: readonly Invocation[],
  reading: Reading,
  it: Case,
): string | undefined {
  const moved = cwd !== it.context.cwd;
  const directories = directoriesOf(cwd, it);
  if (moved && (hasHole(cwd) || !isInside(directories, it.context))) {
    return "it may run outside the working directories";
  }
  if (!commands.some(({ name }) => name === "git")) return undefined;
  // Git takes the nearest repository, whose configuration can make it run anything.
  const named = [...reading.touches.map(({ file }) => file), ...reading.runs.flatMap(writtenOperands)];
  if (named.some(({ text }) => /(?:^|\/)(?:HEAD|objects|refs|hooks)(?:\/|$)/i.test(text))) {
    return "it runs `git` on a line that may create a repository";
  }
  const isElsewhere = moved && directories.some((directory) => mayBeInOtherRepository(directory, it));
  return isElsewhere ? "it runs `git` in what may be another repository" : undefined;
}

function mayBeInOtherRepository(directory: string, it: Case): boolean {
  const { workspace } = it.context;
  if (workspace.directories.includes(directory) || directory === workspace.realCwd) return false;
  const names = entriesOf(directory, workspace.host);
  if (!names || directory === "/" || names.some((name) => /^(?:HEAD|\.git)$/i.test(name))) return true;
  return mayBeInOtherRepository(workspace.resolve("..", directory), it);
}

function writtenOperands({ invocation: { parse } }: Run): readonly Field[] {
  return /^(?:write|copy|move)$/.test(parse.program.files ?? "") ? parse.operands : [];
}
