import { hasHole, isUnknown, TEXT, WORDS } from "./holes.js";
import type { Value } from "./world.js";

/** One argument, after the shell's expansions. */
export interface Field extends Value {
  /** The word as written, if it has no variables or substitutions. Empty for all but the first match of a glob. */
  readonly source?: string;
  /** A glob produced it. */
  readonly globbed?: true;
}

/** What a process substitution expands to. */
export const PIPE = "/dev/fd/63";

/** A field before its globs are expanded. */
export interface Draft extends Value {
  /** The text with a backslash before each quoted glob character. */
  readonly pattern: string;
}

/** Joins the pieces of one word, splitting it where the shell would. */
export class FieldBuilder {
  private readonly drafts: Draft[] = [];
  private current: Draft | undefined;

  /** `separators` is the value of IFS, or undefined where the shell does not split. */
  constructor(private readonly separators: string | undefined) {}

  quoted(value: Value): void {
    this.append(value, value.text.replaceAll(/[*?[\]\\]/g, "\\$&"));
  }

  glob(text: string): void {
    this.append({ text }, text);
  }

  /** The result of an expansion outside quotes. */
  unquoted({ text, guesses }: Value): void {
    if (this.separators === undefined) return this.quoted({ text, guesses });
    if (hasHole(this.separators)) return this.quoted({ text: WORDS, guesses: guesses ?? [text] });
    if (isUnknown(text)) return this.quoted({ text: text.replaceAll(TEXT, WORDS), guesses });
    for (const character of text) {
      if (this.separators.includes(character)) this.split();
      else this.glob(character);
    }
  }

  split(): void {
    if (this.current) this.drafts.push(this.current);
    this.current = undefined;
  }

  finish(): readonly Draft[] {
    this.split();
    return this.drafts;
  }

  private append({ text, guesses }: Value, pattern: string): void {
    const before = this.current ?? { text: "", pattern: "" };
    this.current = {
      text: before.text + text,
      pattern: before.pattern + pattern,
      guesses: before.guesses?.map((guess) => guess + text) ?? guesses?.map((guess) => before.text + guess),
    };
  }
}

/** A word that the shell reads back as this text. */
export function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}
