import type { Function as FunctionNode, ParsedScript } from "unbash";
import type { Invocation } from "../command/invocation.js";
import type { Workspace } from "../../paths/workspace.js";
import type { Field } from "./field.js";
import type { Outcome, World } from "./world.js";

/** Offsets in the line. What comes from a string inside the line has the span of the command that runs it. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A command that the line may run. */
export interface Run {
  readonly invocation: Invocation;
  /** The `NAME=value` words in front of it. */
  readonly assignments: readonly Field[];
  readonly stdin: Stdin | undefined;
  readonly cwd: string;
  readonly span: Span;
  /**
   * `glue` is a builtin that only steers the line, such as `set -e`. A `nested` command is run by another, as under
   * `sh -c` or `xargs`: deny and ask rules reach it, but approval goes by the outer command.
   */
  readonly role: "command" | "glue" | "nested";
}

/** A file that the shell itself touches: for a redirect, a test or a glob. */
export interface Touch {
  readonly file: Field;
  readonly use: "read" | "write" | "look";
  readonly cwd: string;
  readonly span: Span;
  readonly nested: boolean;
}

interface Remark {
  readonly reason: string;
  readonly span: Span;
}

/** All that a line may do. */
export interface Reading {
  readonly runs: Run[];
  readonly touches: Touch[];
  /** Places where the line may run something that cannot be known. The hook asks. */
  readonly doubts: Remark[];
  /** Constructs that are not understood well enough for the hook to approve the line. */
  readonly obstacles: Remark[];
  /** The line expands a variable that it did not set. */
  usesEnvironment: boolean;
}

/** What a command's standard input holds. */
export interface Stdin {
  /** Undefined for a pipe. */
  readonly text?: string;
  readonly guesses?: readonly string[];
}

/** Where in the line the reader is. */
export interface Place {
  readonly reader: Reader;
  readonly span: Span;
  /** Positions in this script are not positions in the line. */
  readonly detached: boolean;
  readonly nested: boolean;
  readonly depth: number;
  /** The script that positions refer to. */
  readonly source: string;
  readonly stdin: Stdin | undefined;
  /** Collects the worlds at each `break`, `continue` and `return`. */
  readonly jumps: World[];
}

/** The state of one reading. Its functions close the loop between words, commands and scripts. */
export interface Reader {
  readonly reading: Reading;
  readonly workspace: Workspace;
  readonly runners: readonly string[];
  readonly functions: Map<string, Definition[]>;
  readonly aliases: Map<string, string>;
  /** The files that the line writes, with their text where it is known. */
  readonly written: Map<string, string | undefined>;
  /** Counts work, and throws when the line has had its share. */
  spend(steps: number): void;
  script(script: ParsedScript, worlds: readonly World[], place: Place): Outcome;
  /** Reads a string as shell code. */
  code(text: string, world: World, place: Place): Outcome;
  call(definition: Definition, world: World, place: Place): Outcome;
}

export interface Definition {
  readonly node: FunctionNode;
  readonly world: World;
  readonly place: Place;
  called: boolean;
}

export const UNPARSABLE = "it cannot be parsed as a shell line";

export function doubt({ reader, span }: Place, reason: string): void {
  reader.reading.doubts.push({ reason, span });
}

export function obstacle({ reader, span, nested }: Place, construct: string): void {
  if (!nested) reader.reading.obstacles.push({ reason: `the hook does not approve ${construct}`, span });
}

export function touch({ reader, span, nested }: Place, { cwd }: World, file: Field, use: Touch["use"]): void {
  reader.reading.touches.push({ file, use, cwd, span, nested });
}

export function at(place: Place, { pos, end }: { readonly pos: number; readonly end: number }): Place {
  return place.detached ? place : { ...place, span: { start: pos, end } };
}
