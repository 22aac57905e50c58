// Arguments, and how the pieces of a word join and split into them.
import { baseName, hasHole, isUnknown, NAME, TEXT, type Text, WORDS } from "../../core/index.js";
import type { Value } from "./state.js";

/** One argument, after the shell's expansions. */
export interface Field extends Value {
  /** As the line spells it. Empty for all but the first of the fields that one word became. */
  readonly written?: string | undefined;
  /** Where it ends in the text that it was read from. */
  readonly end?: number;
  /** For the name of a command: it is a script that was given to a shell, or to some other interpreter. */
  readonly isScript?: "shell" | "other";
  /** A glob produced it. */
  readonly globbed?: true;
}

/** What a process substitution expands to. */
export const PIPE = "/dev/fd/63";

/** A field before its globs are expanded. */
export interface RawField extends Value {
  /** The text with a backslash before each quoted glob character. */
  readonly pattern: string;
}

/** Joins the pieces of one word, splitting it where the shell would. */
export class FieldBuilder {
  private readonly pieces: RawField[] = [];
  private current: RawField | undefined;

  /** `separators` is the value of IFS, or undefined where the shell does not split. */
  constructor(private readonly separators: string | undefined) {}

  quoted(value: Value): void {
    this.append(value, value.text.replaceAll(/[*?[\]\\]/g, "\\$&"));
  }

  glob(text: string): void {
    this.append({ text }, text);
  }

  /** The result of an expansion outside quotes. */
  unquoted(value: Value): void {
    const { text, guesses } = value;
    if (this.separators === undefined) return this.quoted(value);
    if (hasHole(this.separators)) return this.quoted({ text: WORDS, guesses: guesses ?? [text] });
    if (isUnknown(text)) return this.quoted({ ...value, text: text.replaceAll(TEXT, WORDS) });
    for (const character of text) {
      if (this.separators.includes(character)) this.split();
      else this.glob(character);
    }
  }

  split(): void {
    if (this.current) this.pieces.push(this.current);
    this.current = undefined;
  }

  finish(): readonly RawField[] {
    this.split();
    return this.pieces;
  }

  private append({ text, guesses, found }: Value, pattern: string): void {
    const before: RawField = this.current ?? { text: "", pattern: "" };
    // A found file's name with more text around it could be any file's.
    const isJoined = (found ?? before.found) !== undefined && before.text !== "" && text !== "";
    this.current = {
      text: isJoined ? (before.text + text).replaceAll(NAME, TEXT) : before.text + text,
      found: isJoined ? undefined : (found ?? before.found),
      pattern: before.pattern + pattern,
      guesses: before.guesses?.map((guess) => guess + text) ?? guesses?.map((guess) => before.text + guess),
    };
  }
}

export function textsOf(fields: readonly Value[]): string[] {
  return fields.map(({ text }) => text);
}

/** A word that the shell reads back as this text. */
export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}

export function isNumeric(text: Text): boolean {
  return /^-?[\d\ufdd2]+$/.test(text);
}

/** Whether the last segment of a path is known, as in `"$BIN/git"`. */
export function hasKnownName(path: Text): boolean {
  return !path.includes(WORDS) && !hasHole(baseName(path));
}

export function fillHoles(text: Text, filler: string): string {
  return text.replaceAll(/[\ufdd0-\ufdd3]/g, filler);
}
