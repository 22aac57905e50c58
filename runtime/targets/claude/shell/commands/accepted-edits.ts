import type { Argument } from "../syntax/line.js";
import { isSubstitutingSed } from "./sed.js";
import { textsOf } from "./words.js";

const always = () => true;

const EDITS = new Map<string, (texts: readonly string[]) => boolean>([
  ["mkdir", always],
  ["touch", (texts) => !texts.some((text) => text.startsWith("-"))],
  ["rm", always],
  ["rmdir", always],
  ["cp", always],
  ["sed", isSubstitutingSed],
]);

/** Every command that `acceptEdits` approves starts with one of these names. */
export const acceptedEditCommands: readonly string[] = [...EDITS.keys()];

/** Whether `acceptEdits` approves this command, once its `fileUse` has passed. */
export function isAcceptedEdit(args: readonly Argument[]): boolean {
  const accepts = EDITS.get(args[0]?.text ?? "");
  return accepts !== undefined && !args.some((arg) => arg.unknown) && accepts(textsOf(args.slice(1)));
}
