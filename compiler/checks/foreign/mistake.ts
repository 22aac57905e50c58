/** A pattern that is written in some other language's syntax. */
export interface Mistake {
  readonly why: string;
  readonly help: string;
  /** The pattern to write, where that is certain. */
  readonly meant?: string;
  /** Some call could be spelled this way, though it is unlikely. */
  readonly mayBeLiteral?: true;
}

export const REGEX: Mistake = { why: "a pattern is not a regular expression", help: "use `*` for any text" };
export const LIST: Mistake = { why: "a pattern is not a list", help: "write a string of its own for each" };

/** What is between the quotes that open and close a text, if it has no other quote of that kind. */
export function unquoted(text: string): string | undefined {
  const [mark = ""] = /^["'`]/.exec(text) ?? [];
  return mark && text.length > 2 && text.indexOf(mark, 1) === text.length - 1 ? text.slice(1, -1) : undefined;
}

export function quotedMistake(meant: string): Mistake {
  return { why: "the quotes are taken as part of the pattern", help: "leave them out", meant };
}
