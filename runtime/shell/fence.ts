/* With `blockReadsOutsideWorkingDirectories`, a command that could read anywhere unseen asks in every mode. */
import type { Context } from "../context.js";
import type { Argument } from "./argument.js";
import { fileUse } from "./commands/index.js";
import type { Directory } from "./directory.js";
import { checkRead, outsideFence } from "./paths.js";
import { quote } from "./syntax/reading.js";
import type { Verdict } from "./verdict.js";
import { baseName, DENY_RULES, innermost } from "./wrappers.js";

const INTERPRETER = /^(?:python[\d.]*|node|perl|ruby|php|bash|sh|zsh|dash|ksh|bun|deno)$/;
const INLINE_CODE = /^(?:-[a-z]*[ceEpr]|--eval|--print|eval|-)$/;

export function checkFence(args: readonly Argument[], directory: Directory, context: Context): Verdict | undefined {
  const name = baseName(args[0]?.text ?? "");
  if (INTERPRETER.test(name) && args.some(({ text }) => INLINE_CODE.test(text))) {
    return outsideFence(`the code given to ${quote(name)} could read any file`);
  }
  if (name === "xargs" && fileUse(innermost(args, DENY_RULES))) return outsideFence("`xargs` could be fed any path");
  const elsewhere = name === "git" && args[1]?.text === "-C" ? args[2] : undefined;
  return elsewhere && checkRead(elsewhere, directory, context);
}
