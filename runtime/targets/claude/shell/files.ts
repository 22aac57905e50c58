import type { Context } from "../context.js";
import { type Finding, quote, stricter, unapproved } from "../finding.js";
import { holdsCredentials } from "../paths/own-files.js";
import type { FileUse } from "./commands/index.js";
import { isFlag } from "./commands/words.js";
import { destination, type Directory } from "./directory.js";
import { checkRead, checkWrite, GLOB } from "./paths.js";
import { type Argument, type Command, NONE, type Redirect } from "./syntax/line.js";

const HOME: Argument = { text: "~", glob: false, unknown: false };
const CHANGES_ELSEWHERE = unapproved("after `cd`, which files it changes is not known");

/** The strictest objection to the files that a command names, in its arguments and its redirects. */
export function checkFiles(
  command: Command,
  args: readonly Argument[],
  use: FileUse | undefined,
  directory: Directory,
  context: Context,
): Finding | undefined {
  let finding = args[0]?.text === "cd" ? checkDestination(args, context) : undefined;
  for (const arg of use?.reads ?? NONE) finding = stricter(finding, checkRead(arg, directory, context));
  const sources = isPlainCopy(command, use) ? (use?.reads.length ?? 0) : 0;
  for (const [at, arg] of (use?.writes ?? NONE).entries()) {
    const objection = checkWrite(arg, "argument", directory, context);
    if (at >= sources || objection?.kind !== "denied") finding = stricter(finding, objection);
  }
  for (const redirect of command.redirects) finding = stricter(finding, checkRedirect(redirect, directory, context));
  return use?.changes && directory.unfollowed ? stricter(finding, CHANGES_ELSEWHERE) : finding;
}

/** `cp` must be free to write its sources, but in its plainest form an `Edit` deny on them is ignored. */
function isPlainCopy({ args, assignments, text }: Command, use: FileUse | undefined): boolean {
  if (args[0]?.text !== "cp" || assignments.length > 0 || use?.unchecked) return false;
  return !/\$|<</.test(text) && !args.some((arg) => arg.glob || arg.text.startsWith("~"));
}

function checkDestination(args: readonly Argument[], context: Context): Finding | undefined {
  const operand = destination(args) ?? HOME;
  const finding = checkRead(operand, { cwd: context.cwd, unfollowed: false, uncertain: false, targets: NONE }, context);
  return finding ?? (operand === HOME || operand === args.at(-1) ? undefined : unapproved("`cd` has several operands"));
}

function checkRedirect({ writes, target }: Redirect, directory: Directory, context: Context): Finding | undefined {
  if (target.text === "/dev/null") return undefined;
  if (writes) return checkWrite(target, "redirect", directory, context);
  const finding = checkRead(target, directory, context);
  if (finding || !(GLOB.test(target.text) || target.unknown || directory.unfollowed)) return finding;
  return unapproved(`which file ${quote(target.text)} names is not known before it runs`);
}

/** Claude Code's tools may not write its login file, so it asks about a command that could replace that file. */
export function checkCredentials(args: readonly Argument[], cwd: string, { workspace }: Context): Finding | undefined {
  const name = args[0]?.text;
  if (name !== "ln" && name !== "mv" && name !== "cp") return undefined;
  const folder = wholeFolders(args).find(({ text }) => holdsCredentials(workspace.resolve(text, cwd), workspace));
  return folder && { kind: "protected", reason: `${quote(folder.text)} holds Claude Code's login` };
}

/** The paths that the command links to, moves, or fills with the contents of another folder. */
function wholeFolders(args: readonly Argument[]): readonly Argument[] {
  const paths = args.slice(1).filter(({ text }) => !isFlag(text));
  const sources = paths.length > 1 ? paths.slice(0, -1) : paths;
  if (args[0]?.text !== "cp") return sources;
  return sources.some(({ text }) => /(?:^|\/)\.\/?$/.test(text)) ? paths.slice(-1) : [];
}
