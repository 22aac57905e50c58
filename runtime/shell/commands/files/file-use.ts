import type { Argument } from "../../argument.js";
import { isReadingSed } from "../sed.js";
import { lastSegment, textsOf } from "../words.js";
import { part } from "./operands.js";
import { type FileCommand, fileCommand } from "./table.js";

/**
 * What the client takes a command to do with files. Its reading is rough, and this is just as rough: the `5` of
 * `head -n 5` is a path. A path may be in both lists, and may be made up, such as the `.` that a bare `ls` lists.
 */
export interface FileUse {
  /** Checked against the working directories and `Read` rules. */
  readonly reads: readonly Argument[];
  /** Checked against the working directories, protected paths and `Edit` rules. Here even a quoted `*`, `?` or `[` asks. */
  readonly writes: readonly Argument[];
  /** The command is `rm` or `rmdir`, so its `writes` may be critical removals. */
  readonly removes: boolean;
  /** Why the client asks even though a pattern rule matches. Deny rules still reach `reads` and `writes`. */
  readonly unchecked?: string;
}

const OWN_STREAM = /^\/dev\/(?:std(?:in|out|err)|fd\/\d+)$/;
const OUTPUT_DEVICE = /^\/dev\/(?:null|stdout|stderr|tty)$/;

/**
 * The arguments that the client checks as paths; undefined when it has nothing to check in this command. `args[0]` is
 * the name as written, since the client knows `/bin/rm` but not `/bin/cat`. `cd` is left to the caller.
 */
export function fileUse(args: readonly Argument[]): FileUse | undefined {
  const written = args[0]?.text ?? "";
  const name = lastSegment(written);
  const command = fileCommand(name);
  if (!command) return undefined;
  const rest = args.slice(1);
  const unchecked = command.hazard?.(rest);
  const paths = name === written || command.anyDirectory ? command.paths(rest) : undefined;
  if (!paths && !unchecked) return undefined;
  return { ...accesses(command, paths ?? [], rest), removes: command.does === "remove", unchecked };
}

function accesses(
  { does }: FileCommand,
  paths: Argument[],
  args: readonly Argument[],
): Pick<FileUse, "reads" | "writes"> {
  switch (does) {
    case "read":
      return { reads: withoutStreams(paths), writes: [] };
    case "edit":
      return {
        reads: withoutStreams(paths),
        writes: isReadingSed(textsOf(args)) && !args.some((arg) => arg.glob) ? [] : paths,
      };
    case "copy":
      return { reads: paths.slice(0, -1), writes: [...paths, ...copiesInside(paths)] };
    case "tee":
      return { reads: [], writes: paths.filter((path) => !OUTPUT_DEVICE.test(path.text)) };
    default:
      return { reads: [], writes: paths };
  }
}

function withoutStreams(paths: Argument[]): Argument[] {
  return paths.filter((path) => !OWN_STREAM.test(path.text));
}

/** Where the copies land if the last path is a directory. */
function copiesInside(paths: readonly Argument[]): Argument[] {
  const target = paths.at(-1);
  if (!target) return [];
  const names = paths.slice(0, -1).map((source) => lastSegment(source.text));
  const directory = target.text.endsWith("/") ? target.text : `${target.text}/`;
  return names.filter((name) => !/^\.{0,2}$/.test(name)).map((name) => part(target, directory + name));
}
