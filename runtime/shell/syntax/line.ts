import type { Argument } from "../argument.js";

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
  /** `text` is just `args` with single spaces between them, so it has no other spelling. */
  readonly verbatim: boolean;
  /** An index into the line's `segments`. */
  readonly segment: number;
}

/** Why no pattern approves a line. */
export interface Obstacle {
  readonly reason: string;
  /** Only the value of some word is in doubt, not which commands run. The sandbox approves such a line. */
  readonly confined: boolean;
}

/** A shell line as the client understands it. */
export interface Line {
  readonly text: string;
  /** Every simple command, however deeply nested. */
  readonly commands: readonly Command[];
  /** The text between the line's pipes. The client judges each piece as a line of its own. */
  readonly segments: readonly string[];
  /** It has only the simplest syntax, without which the client approves nothing for being read-only or an edit. */
  readonly plain: boolean;
  /** Nothing but `&&` joins its commands. */
  readonly chained: boolean;
  /** Variables that it sets for the commands that follow. */
  readonly variables: readonly string[];
  /** The client gives up on the line: it checks no paths, and only an exact rule for all of it approves it. */
  readonly obstacle: Obstacle | undefined;
  /** The client checks the line as usual, and then asks whatever rule matches. */
  readonly doubt: Obstacle | undefined;
}

export const NONE: readonly never[] = [];

/** The line as deny and ask rules see it whole. */
export function withoutRedirects({ text, commands }: Line): string {
  let kept = "";
  let from = 0;
  for (const { end, tail } of commands) {
    if (end < from) continue;
    kept += text.slice(from, end);
    from = tail;
  }
  return from === 0 ? text.trim() : kept.trim();
}
