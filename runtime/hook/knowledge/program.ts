/** What is known about a program, or about one of its subcommands. Tables key these by the words that name them. */
export interface Program {
  /**
   * Options, as `-f|--force` for a switch and `-C=` for one that takes a value. A word after the `=` says what the value
   * is:
   * - `text` is never a file, `out` is a file that is written, and `dir` is where the program then works;
   * - `code` is run by a shell, `command` is a command's first word, and `program` is in another language;
   * - `env` sets a variable for what the program runs;
   * - `script` stands in for the first operand of `files`;
   * - an `attached` one is optional, and never the next word.
   */
  readonly options?: string;
  /** Its options are global ones, which leave the meaning of its subcommands as it is. */
  readonly subcommands?: true;
  /** Its options are not accepted after a subcommand. */
  readonly leading?: true;
  /** `-abc` is one option, the same as `--abc`. */
  readonly singleDash?: true;
  /** It accepts the start of a long option for the whole. */
  readonly abbreviates?: true;
  /** Each operand is a task of its own, as in `make build deploy`. */
  readonly tasks?: true;
  /** It runs the command that follows this many operands. */
  readonly runs?: number;
  /** The subcommand that may be left out before that command. */
  readonly implies?: string;
  /** The operand before that command is an image or a service, often named for the program that it starts. */
  readonly image?: true;
  /** It joins that command's words and hands them to a shell. */
  readonly joins?: true;
  /** With no command, it starts a shell, which reads standard input. */
  readonly interactive?: true;
  /** Switches and subcommands with which it runs no command. */
  readonly unless?: string;
  /** What it does with its operands. By default, one that looks like a file is taken to be read. */
  readonly files?: FileHabit;
  /** Arguments with which it writes the operands that it would otherwise read. */
  readonly writesWith?: string;
  /** What it writes comes from the network. */
  readonly downloads?: true;
}

export type FileHabit =
  /** They are not files. */
  | "none"
  /** Only names and sizes are shown. */
  | "list"
  /** Read; a directory only with a recursive option. */
  | "read"
  /** Read, with all that is in a directory. */
  | "tree"
  /** A pattern or a program comes first, then files that are read. */
  | "script"
  /** The last is written, and the others are read. */
  | "copy"
  /** As `copy`, but all are written. */
  | "move"
  /** Those that exist are written, and the rest are names of something else. */
  | "restore"
  | "write";

/** A key may list several names, with commas between. */
export type Programs = Readonly<Record<string, Program>>;
