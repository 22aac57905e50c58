import type { Argument } from "../argument.js";
import { isPlainSed } from "./sed.js";

/** Every command that `acceptEdits` approves starts with one of these names. */
export const acceptedEditCommands: readonly string[] = ["mkdir", "touch", "rm", "rmdir", "cp", "sed"];

/** Whether `acceptEdits` approves this command, once its `fileUse` has passed. */
export function isAcceptedEdit(args: readonly Argument[]): boolean {
  const name = args[0]?.text ?? "";
  return name === "sed" ? isPlainSed(args, true) : acceptedEditCommands.includes(name);
}
