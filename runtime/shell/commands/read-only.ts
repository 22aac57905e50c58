import type { Argument } from "../argument.js";
import { isPlainSed } from "./sed.js";
import { words } from "./words.js";

const COMMANDS = new Set([
  ...words(`cat cut head ls nl od stat tac tail wc column hexdump rev diff cmp strings comm expand fmt fold numfmt paste
    pr tsort unexpand basename df dirname du echo readlink realpath tr expr false groups id nproc seq sleep true uname
    cal type locale uptime free grep egrep fgrep find which pwd whoami jq ps md5sum sha1sum sha256sum sed`),
  ...words("status diff log show blame rev-parse ls-files").map((name) => `git ${name}`),
]);

/** Whether the client approves this command with no rule, once its `fileUse` has passed. `args[0]` is its name. */
export function isReadOnly(args: readonly Argument[]): boolean {
  const name = args[0]?.text ?? "";
  if (args.some((arg) => arg.unknown || arg.text.startsWith("--output"))) return false;
  return name === "sed" ? isPlainSed(args, false) : COMMANDS.has(name === "git" ? `git ${args[1]?.text}` : name);
}

/** Every read-only command starts with one of these runs of words. */
export function readOnlyExamples(): readonly string[] {
  return [...COMMANDS];
}
