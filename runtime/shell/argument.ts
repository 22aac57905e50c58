/** One word of a simple command. */
export interface Argument {
  /** With quotes and escapes removed. */
  readonly text: string;
  /** It has an unquoted `*`, `?` or `[`, so the shell may replace it with file names. */
  readonly glob: boolean;
  /** Part of it is a variable or a substitution whose value is not known; `text` then holds that part as written. */
  readonly unknown: boolean;
}
