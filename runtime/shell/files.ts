import type { Context } from "../context.js";
import type { Argument } from "./argument.js";
import type { FileUse } from "./commands/index.js";
import { destination, type Directory } from "./directory.js";
import { checkRead, checkWrite, GLOB } from "./paths.js";
import { type Command, NONE, type Redirect } from "./syntax/line.js";
import { quote } from "./syntax/reading.js";
import { stricter, unapproved, type Verdict } from "./verdict.js";

const HOME: Argument = { text: "~", glob: false, unknown: false };
const CHANGES_ELSEWHERE = unapproved("after `cd`, which files it changes is not known");

/** The strictest objection to the files that a command names, in its arguments and its redirects. */
export function checkFiles(
  command: Command,
  args: readonly Argument[],
  use: FileUse | undefined,
  directory: Directory,
  context: Context,
): Verdict | undefined {
  let verdict = args[0]?.text === "cd" ? checkDestination(args, context) : undefined;
  for (const arg of use?.reads ?? NONE) verdict = stricter(verdict, checkRead(arg, directory, context));
  const sources = isPlainCopy(command, use) ? (use?.reads.length ?? 0) : 0;
  for (const [at, arg] of (use?.writes ?? NONE).entries()) {
    const objection = checkWrite(arg, "argument", directory, context);
    if (at >= sources || objection?.kind !== "denied") verdict = stricter(verdict, objection);
  }
  for (const redirect of command.redirects) verdict = stricter(verdict, checkRedirect(redirect, directory, context));
  return use?.changes && directory.lost ? stricter(verdict, CHANGES_ELSEWHERE) : verdict;
}

/** `cp` must be free to write its sources, but in its plainest form an `Edit` deny on them is ignored. */
function isPlainCopy({ args, assignments, text }: Command, use: FileUse | undefined): boolean {
  if (args[0]?.text !== "cp" || assignments.length > 0 || use?.unchecked) return false;
  return !/\$|<</.test(text) && !args.some((arg) => arg.glob || arg.text.startsWith("~"));
}

function checkDestination(args: readonly Argument[], context: Context): Verdict | undefined {
  const operand = destination(args) ?? HOME;
  const verdict = checkRead(operand, { cwd: context.cwd, lost: false, vague: false, targets: NONE }, context);
  return verdict ?? (operand === HOME || operand === args.at(-1) ? undefined : unapproved("`cd` has several operands"));
}

function checkRedirect({ writes, target }: Redirect, directory: Directory, context: Context): Verdict | undefined {
  if (target.text === "/dev/null") return undefined;
  if (writes) return checkWrite(target, "redirect", directory, context);
  const verdict = checkRead(target, directory, context);
  if (verdict || !(GLOB.test(target.text) || target.unknown || directory.lost)) return verdict;
  return unapproved(`which file ${quote(target.text)} names is not known before it runs`);
}
