// Where in a line the reader is, and what it has found so far.
import type { Function as FunctionNode, ParsedScript } from "unbash";
import {
  type Action,
  isUnknown,
  type Remark,
  resolvePath,
  type RunAction,
  type Span,
  type Text,
  Workspace,
} from "../../core/index.js";
import type { Field } from "./fields.js";
import type { Outcome, ShellState, Value } from "./state.js";

/** What a command's standard input holds. It is undefined for the terminal. */
export interface Stdin extends Omit<Value, "text"> {
  /** Undefined for a pipe or a file. */
  readonly text?: Text;
  /** It is a file that the line did not write. */
  readonly isFile?: true;
  readonly isDownloaded?: boolean | undefined;
}

/** A file that the shell opens for a command. */
export interface RedirectedFile {
  readonly file: Field;
  readonly writes: boolean;
}

/** The part of a command that reading its own code can change. */
export interface Starter extends RunAction {
  readonly words: readonly Field[];
  /** It starts something that is not understood, so only a rule that names it can approve it. */
  giveUp(construct: string): void;
}

export interface Frame {
  readonly reader: Reader;
  readonly span: Span;
  /** The script that positions refer to. If it is `detached`, they are not positions in the line. */
  readonly source: string;
  readonly detached: boolean;
  /** The command that started this code, if it is not the line's own. */
  readonly via: Starter | undefined;
  readonly startedBy: RunAction["startedBy"];
  /** The code is, or was started by, a script of the project's. */
  readonly inScript: boolean;
  readonly depth: number;
  readonly stdin: Stdin | undefined;
  /** Collects the states at each `break`, `continue` and `return`. */
  readonly jumps: ShellState[];
}

/** The state of one analysis. Its functions close the loop between words, commands and scripts. */
export interface Reader {
  readonly workspace: Workspace;
  /** Where the line starts. */
  readonly start: string;
  /** Commands that the policy declares to run the rest of their arguments. */
  readonly runners: readonly string[];
  readonly actions: Action[];
  readonly mustAsk: Remark[];
  readonly cannotApprove: Remark[];
  /** The line has expanded a variable that it did not set, and that may hold a secret. */
  usesEnvironment: boolean;
  readonly functions: Map<string, Definition[]>;
  readonly aliases: Map<string, string>;
  /** The files that the line fills, with their text where it is known. */
  readonly written: Map<string, string | undefined>;
  /** The folders that the line creates. */
  readonly created: Set<string>;
  /** Where the line has moved work that exists nowhere else. */
  readonly moved: Set<string>;
  /** What each command prints. */
  readonly outputs: Map<Action, () => Value>;
  isBuiltin(name: string): boolean;
  /** Counts work, and throws when the line has had its share. */
  spend(steps: number): void;
  script(script: ParsedScript, states: readonly ShellState[], frame: Frame): Outcome;
  /** Reads a string as shell code. */
  code(text: string, state: ShellState, frame: Frame): Outcome;
  call(definition: Definition, state: ShellState, frame: Frame): Outcome;
}

export interface Definition {
  readonly node: FunctionNode;
  readonly state: ShellState;
  readonly frame: Frame;
  called: boolean;
}

export const UNPARSABLE = "it cannot be parsed as a shell line";

/** What a project's own script leaves open is the project's business, and raises no question. */
export function mustAsk({ reader, span, inScript }: Frame, reason: string): void {
  if (!inScript) reader.mustAsk.push({ reason, span });
}

export function cannotApprove({ reader, span, via, inScript }: Frame, construct: string): void {
  if (!via) reader.cannotApprove.push({ reason: `the hook does not approve ${construct}`, span });
  else if (!inScript) via.giveUp(construct);
}

export function movedTo(frame: Frame, { pos, end }: { readonly pos: number; readonly end: number }): Frame {
  return frame.detached ? frame : { ...frame, span: { start: pos, end } };
}

/** An absolute, normalised path, or one that starts with a hole where its beginning is not known. */
export function pathFrom(cwd: Text, path: Text): Text {
  if (isUnknown(path.charAt(0))) return path;
  if (isUnknown(cwd.charAt(0)) && !path.startsWith("/")) return `${cwd}/${path}`;
  // `..` could undo a hole that stands for several segments.
  const joined = path.startsWith("/") ? path : `${cwd}/${path}`;
  return isUnknown(joined) ? joined.replaceAll("/./", "/") : resolvePath("/", joined);
}

/** Remembers what a file is given, in case the line goes on to run it. */
export function noteWritten(path: Text, text: Text | undefined, { reader: { written } }: Frame): void {
  const earlier = written.has(path) ? written.get(path) : "";
  written.set(path, text === undefined || earlier === undefined ? undefined : `${earlier}${text}\n`);
}
