// Reads a line as bash would run it, without running anything. The reader tracks the working directory and the variables
// through every branch, expands each word as far as it can be known, and follows commands into the commands that they run.
import { parse, type ParsedScript } from "unbash";
import { type Action, type Analysis, type Remark, Workspace } from "../core/index.js";
import { cannotApprove, type Definition, type Frame, mustAsk, type Reader, UNPARSABLE } from "./context/frame.js";
import { after, either, type Outcome, type ShellState, union, type Value } from "./context/state.js";
import { builtinFor } from "./line/builtins.js";
import { hasDisputedText, nestsTooDeeply } from "./line/parser.js";
import { readList, readNode } from "./line/statements.js";

export interface Environment {
  readonly workspace: Workspace;
  /** Where the line starts. */
  readonly cwd: string;
  /** Commands that the policy declares to run the rest of their arguments. */
  readonly runners: readonly string[];
}

/** A longer line is asked about unread, and one past the shorter limit is not approved. */
const LONGEST_READ = 1_000_000;
const LONGEST_APPROVED = 10_000;
/** Loops, globs and nested shells multiply, so the length of a line does not bound the work on it. */
const MOST_STEPS = 200_000;
const DEEPEST = 24;

export function analyzeShell(line: string, environment: Environment): Analysis {
  const reader = new LineReader(environment);
  const span = { start: 0, end: line.length };
  const frame: Frame = {
    reader,
    span,
    source: line,
    detached: false,
    via: undefined,
    startedBy: undefined,
    inScript: false,
    depth: 0,
    stdin: undefined,
    jumps: [],
  };
  try {
    if (line.length > LONGEST_READ) throw new RangeError("too long");
    if (line.length > LONGEST_APPROVED) cannotApprove(frame, "a line this long");
    if (hasDisputedText(line))
      cannotApprove(frame, "control characters, `$[`, or a backslash that splits a word or ends the line");
    reader.script(parseWithinLimit(line), [{ cwd: environment.cwd, variables: new Map() }], frame);
    reader.readUncalledFunctions();
  } catch (error) {
    // The budget has run out, or the stack.
    if (!(error instanceof RangeError)) throw error;
    mustAsk(frame, "the line is too long or too intricate to follow");
  }
  return { actions: reader.actions, mustAsk: reader.mustAsk, cannotApprove: reader.cannotApprove };
}

function parseWithinLimit(text: string): ParsedScript {
  if (nestsTooDeeply(text)) throw new RangeError("nested too deeply");
  return parse(text);
}

class LineReader implements Reader {
  readonly workspace: Workspace;
  readonly start: string;
  readonly runners: readonly string[];
  readonly actions: Action[] = [];
  readonly mustAsk: Remark[] = [];
  readonly cannotApprove: Remark[] = [];
  usesEnvironment = false;
  readonly functions = new Map<string, Definition[]>();
  readonly aliases = new Map<string, string>();
  readonly written = new Map<string, string | undefined>();
  readonly created = new Set<string>();
  readonly moved = new Set<string>();
  readonly outputs = new Map<Action, () => Value>();
  private steps = 0;

  constructor({ workspace, cwd, runners }: Environment) {
    [this.workspace, this.start, this.runners] = [workspace, cwd, runners];
  }

  isBuiltin(name: string): boolean {
    return builtinFor(name) !== undefined;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MOST_STEPS) throw new RangeError("too many steps");
  }

  script(script: ParsedScript, states: readonly ShellState[], frame: Frame): Outcome {
    if (script.errors?.length) mustAsk(frame, UNPARSABLE);
    return readList(script, states, frame);
  }

  code(text: string, state: ShellState, frame: Frame): Outcome {
    this.spend(text.length >> 4);
    return this.deeper(state, frame, (inner) =>
      this.script(parseWithinLimit(text), [state], { ...inner, source: text, detached: true }),
    );
  }

  call(definition: Definition, state: ShellState, frame: Frame): Outcome {
    definition.called = true;
    const { source, detached } = definition.frame;
    const jumps: ShellState[] = [];
    const outcome = this.deeper(state, frame, (inner) =>
      readNode(definition.node.body, [state], { ...inner, source, detached, jumps }),
    );
    return either(union(after(outcome), jumps));
  }

  /** A function outlives the line, or may be called in a way that the reader does not see. */
  readUncalledFunctions(): void {
    for (const definitions of this.functions.values()) {
      for (const definition of definitions)
        if (!definition.called) this.call(definition, definition.state, definition.frame);
    }
  }

  private deeper(state: ShellState, frame: Frame, read: (inner: Frame) => Outcome): Outcome {
    if (frame.depth < DEEPEST) return read({ ...frame, depth: frame.depth + 1 });
    mustAsk(frame, "commands are nested too deeply to follow");
    return either([state]);
  }
}
