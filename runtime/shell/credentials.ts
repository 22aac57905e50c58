/* The client's tools may not write its login file, so it minds a command that could put another in that place. */
import type { Context } from "../context.js";
import { holdsCredentials } from "../paths/client-files.js";
import type { Argument } from "./argument.js";
import { isFlag } from "./commands/words.js";
import { quote } from "./syntax/reading.js";
import type { Verdict } from "./verdict.js";

export function checkCredentials(args: readonly Argument[], cwd: string, { workspace }: Context): Verdict | undefined {
  const name = args[0]?.text;
  if (name !== "ln" && name !== "mv" && name !== "cp") return undefined;
  const folder = wholeFolders(args).find(({ text }) => holdsCredentials(workspace.resolve(text, cwd), workspace));
  return folder && { kind: "protected", reason: `${quote(folder.text)} holds the client's login` };
}

/** The paths that the command links to, moves, or fills with the contents of another folder. */
function wholeFolders(args: readonly Argument[]): readonly Argument[] {
  const paths = args.slice(1).filter(({ text }) => !isFlag(text));
  const sources = paths.length > 1 ? paths.slice(0, -1) : paths;
  if (args[0]?.text !== "cp") return sources;
  return sources.some(({ text }) => /(?:^|\/)\.\/?$/.test(text)) ? paths.slice(-1) : [];
}
