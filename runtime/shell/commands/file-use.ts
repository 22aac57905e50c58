import type { Argument } from "../argument.js";
import { isPlainSed } from "./sed.js";
import { words } from "./words.js";

/** What the client takes a command to do with files. An argument may be in both lists. */
export interface FileUse {
  /** Checked against the working directories and `Read` rules. */
  readonly reads: readonly Argument[];
  /** Checked against the working directories, protected paths and `Edit` rules. A glob here makes the client ask. */
  readonly writes: readonly Argument[];
  /** The command is `rm` or `rmdir`, so its `writes` may be critical removals. */
  readonly removes: boolean;
  /** Why the client asks even though a pattern rule matches. Deny rules still reach `reads` and `writes`. */
  readonly unchecked?: string;
}

const READERS = new Set(
  words(`base64 cat comm cut expand fmt fold head ls md5sum nl numfmt od paste pr sha1sum sha256sum sort stat tac tail
    tsort unexpand wc column hexdump rev find diff cmp file strings uniq man`),
);
const SCRIPTED = new Set(words("grep egrep fgrep rg jq awk gawk mawk nawk sed"));
const WRITERS = new Set(words("cp mv mkdir rm rmdir tee touch"));

/** The arguments that the client checks as paths; undefined when it checks none of this command's. */
export function fileUse(args: readonly Argument[]): FileUse | undefined {
  const name = args[0]?.text ?? "";
  const operands = args.slice(1).filter((arg) => !arg.text.startsWith("-"));
  const use: FileUse = { reads: [], writes: [], removes: name === "rm" || name === "rmdir" };
  if (name === "find" && args.some((arg) => /^-(?:exec|ok|delete|fprint|fls|files0-from)/.test(arg.text))) {
    return { ...use, reads: operands, unchecked: "find can run commands or change files with this action" };
  }
  if (name === "cp" || name === "mv") {
    const copy = { ...use, reads: operands.slice(0, -1), writes: operands };
    return operands.length === args.length - 1 ? copy : { ...copy, unchecked: `options change what ${name} writes` };
  }
  if (READERS.has(name)) return { ...use, reads: operands };
  if (WRITERS.has(name)) return { ...use, writes: operands };
  if (!SCRIPTED.has(name)) return undefined;
  const reads = operands.slice(1);
  return { ...use, reads, writes: name === "sed" && !isPlainSed(args, false) ? reads : [] };
}
