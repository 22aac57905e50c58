import { listHas, splitFlag } from "../words.js";

/** When a command is read-only. A form with no fields takes any arguments but globs. */
export interface Form {
  /** The only flags that it may have. Such a command also may not have `$`, a backtick or `{a,b}`, even quoted. */
  readonly flags?: Flags;
  /** With a glob among its arguments it is read-only, whatever the other fields say. */
  readonly globs?: true;
  /** A further test of the words after its name. `operands` is empty unless the form has `flags`. */
  readonly accepts?: (texts: readonly string[], operands: readonly string[], guardsReads: boolean) => boolean;
}

/** Lists are separated by white space. A value follows its flag as the next word or after `=`. */
export interface Flags {
  /** Flags with no value. Only these may be clustered, as in `-rn`. */
  readonly switches?: string;
  /** Flags whose value is any text that does not start with `-`. */
  readonly values?: string;
  /** Flags whose value is digits. */
  readonly numbers?: string;
  /** Flags whose value has to match. */
  readonly matching?: Readonly<Record<string, RegExp>>;
  /** Words that pass as a whole, such as git's `-5`. */
  readonly shorthand?: RegExp;
  /** Flags end at `--` unless this says that they never end, or end at the first operand too. */
  readonly end?: "never" | "operand";
}

/** Forms by the one to three words that name the command. Commas separate commands that share a form. */
export type Forms = Readonly<Record<string, Form>>;

/** A form whose arguments, joined by spaces, have to match. */
export function only(pattern: RegExp): Form {
  return { accepts: (texts) => !texts.some((text) => /^$|\s/.test(text)) && pattern.test(texts.join(" ")) };
}

export function hasNoOperands(_texts: readonly string[], operands: readonly string[]): boolean {
  return operands.length === 0;
}

const KNOWN_FORMAT = /^(?:|oneline|short|medium|full|fuller|raw|email)$|^t?format:|%/;

/** A subcommand of git. They all take a count such as `-5`. */
export function git(flags: Flags, accepts?: Form["accepts"]): Form {
  return { flags: { shorthand: /^-\d+$/, ...flags }, accepts };
}

/** Showing a signature runs the signing program, and a format that is only a name may be configured to show one. */
export function verifiesNoSignature(texts: readonly string[]): boolean {
  return texts.every((text, at) => {
    const [name, value = texts[at + 1] ?? ""] = splitFlag(text);
    if (/%[-+ ]?G/.test(text) || (listHas("--format --pretty --sort", name) && value.includes("signature")))
      return false;
    return !listHas("--format --pretty", name) || KNOWN_FORMAT.test(value);
  });
}
