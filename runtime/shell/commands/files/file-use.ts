import type { Argument } from "../../argument.js";
import { lastSegment } from "../words.js";
import { fileCommand } from "./table.js";

/**
 * What the client takes a command to do with files. Its reading is rough, and this is just as rough: the `5` of
 * `head -n 5` is a path. A path may be in both lists, and may be made up, such as the `.` that a bare `ls` lists.
 */
export interface FileUse {
  /** Checked against the working directories and `Read` rules. */
  readonly reads: readonly Argument[];
  /** Checked against the working directories, protected paths and `Edit` rules. Here even a quoted `*`, `?` or `[` asks. */
  readonly writes: readonly Argument[];
  /** It is a command that changes files, even if it names none. */
  readonly changes: boolean;
  /** The command is `rm` or `rmdir`, so its `writes` may be critical removals. */
  readonly removes: boolean;
  /** Why the client asks even though a pattern rule matches. Deny rules still reach `reads` and `writes`. */
  readonly unchecked?: string;
}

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
  const accesses = name === written || command.anyDirectory ? command.accesses?.(rest) : undefined;
  if (!accesses && !unchecked) return undefined;
  const { reads = [], writes } = accesses ?? {};
  return { reads, writes: writes ?? [], changes: writes !== undefined, removes: command.removes === true, unchecked };
}
