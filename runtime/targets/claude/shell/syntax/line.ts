/** One word of a simple command. */
export interface Argument {
  /** With quotes and escapes removed. */
  readonly text: string;
  /** It has an unquoted `*`, `?` or `[`, so the shell may replace it with file names. */
  readonly glob: boolean;
  /** Part of it is a variable or a substitution whose value is not known; `text` then holds that part as written. */
  readonly unknown: boolean;
}

/** Offsets in the line. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Word extends Argument, Span {}

/** A redirect to or from a file. */
export interface Redirect {
  readonly writes: boolean;
  readonly target: Argument;
}

/** A simple command. Its span and `text` leave out the redirects that follow it. */
export interface Command extends Span {
  readonly text: string;
  /** Where those redirects end. */
  readonly tail: number;
  /** The `NAME=value` words in front, as written. */
  readonly assignments: readonly string[];
  /** The name first. */
  readonly args: readonly Word[];
  readonly redirects: readonly Redirect[];
  /** `text` is just `args` with single spaces between them, so it has no other variant. */
  readonly verbatim: boolean;
  /** An index into the line's `segments`. */
  readonly segment: number;
}

/** Why no pattern approves a line. */
export interface Objection {
  readonly reason: string;
  /** The sandbox approves the line all the same. */
  readonly sandboxApproves: boolean;
  /** Not even an exact rule for the line approves it. */
  readonly rejectsExactRule?: true;
}

/** A shell line as Claude Code understands it. */
export interface Line {
  readonly text: string;
  /** Every simple command, however deeply nested. */
  readonly commands: readonly Command[];
  /** The text between the line's pipes. Claude Code judges each piece as a line of its own. */
  readonly segments: readonly string[];
  /** It has only the simplest syntax, without which Claude Code approves nothing for being read-only or an edit. */
  readonly plain: boolean;
  /** It has a subshell, which hides protected paths from Claude Code. */
  readonly grouped: boolean;
  /** It leaves a command running with `&`, outside any loop, condition or group. */
  readonly background: boolean;
  /** Parsers disagree on which commands it holds. */
  readonly ambiguousParse: boolean;
  /** Claude Code gives up on the line: it checks no paths, and only an exact rule for all of it approves it. */
  readonly cannotApprove: Objection | undefined;
  /** Claude Code checks the line as usual, and then asks whatever rule matches. */
  readonly mustAsk: Objection | undefined;
}

export const NONE: readonly never[] = [];

/** The words from `from` on, with single spaces between them. */
export function joined(args: readonly Argument[], from = 0): string {
  let text = args[from]?.text ?? "";
  for (let at = from + 1; at < args.length; at++) text += ` ${args[at]?.text}`;
  return text;
}

/** The line from `start` as deny and ask rules see it whole: no redirects, and a space on each side of a pipe. */
export function wholeText({ text, commands }: Line, start: number): string {
  let kept = "";
  let from = start;
  let segment = 0;
  for (const command of commands) {
    if (command.end < from) continue;
    const piece = text.slice(from, command.end);
    kept += command.segment > segment ? ` | ${piece.slice(piece.indexOf("|") + 1).trimStart()}` : piece;
    from = command.tail;
    segment = command.segment;
  }
  return kept.trim();
}
