// Reads a line as bash would run it, without running anything. The reader tracks the working directory and the variables
// through every branch, expands each word as far as it can be known, and follows commands into the commands that they run.
import { parse, type ParsedScript } from "unbash";
import type { Workspace } from "../../paths/workspace.js";
import { MAX_LINE_LENGTH } from "../../shell/limits.js";
import { nestsTooDeeply } from "../../shell/syntax/parse.js";
import { Budget } from "./budget.js";
import { type Definition, doubt, obstacle, type Place, type Reader, type Reading, UNPARSABLE } from "./reading.js";
import { readList, readNode } from "./walk.js";
import { after, either, type Outcome, union, type World } from "./world.js";

const LONGEST_LINE = 1_000_000;
const DEEPEST = 24;

export function readLine(line: string, cwd: string, workspace: Workspace, runners: readonly string[]): Reading {
  const reader = new LineReader(workspace, runners);
  const span = { start: 0, end: line.length };
  const place: Place = {
    reader,
    span,
    source: line,
    detached: false,
    nested: false,
    depth: 0,
    stdin: undefined,
    jumps: [],
  };
  if (line.length > MAX_LINE_LENGTH) obstacle(place, "a line this long");
  // Parsers disagree on control characters, and on a line that is continued in the middle of a word.
  if (/[^\t\n -~\xa0-\uffff]|\S\\\n/.test(line)) obstacle(place, "control characters or a word split across lines");
  // The parser accepts these where bash does not.
  if (line.endsWith("\\") || line.includes("$[")) obstacle(place, "`$[`, or a line that ends in a backslash");
  const read = () => {
    reader.script(parseWithinLimit(line), [{ cwd, variables: new Map() }], place);
    reader.readUncalledFunctions();
  };
  if (line.length > LONGEST_LINE || !reader.within(read))
    doubt(place, "the line is too long or too intricate to follow");
  return reader.reading;
}

/** It throws as the budget does. */
function parseWithinLimit(text: string): ParsedScript {
  if (nestsTooDeeply(text)) throw new RangeError("nested too deeply");
  return parse(text);
}

class LineReader extends Budget implements Reader {
  readonly reading: Reading = { runs: [], touches: [], doubts: [], obstacles: [], usesEnvironment: false };
  readonly functions = new Map<string, Definition[]>();
  readonly aliases = new Map<string, string>();
  readonly written = new Map<string, string | undefined>();

  constructor(
    readonly workspace: Workspace,
    readonly runners: readonly string[],
  ) {
    super();
  }

  script(script: ParsedScript, worlds: readonly World[], place: Place): Outcome {
    if (script.errors?.length) doubt(place, UNPARSABLE);
    return readList(script, worlds, place);
  }

  code(text: string, world: World, place: Place): Outcome {
    this.spend(text.length >> 4);
    return this.deeper(world, place, (inner) =>
      this.script(parseWithinLimit(text), [world], { ...inner, source: text, detached: true }),
    );
  }

  call(definition: Definition, world: World, place: Place): Outcome {
    definition.called = true;
    const { source, detached } = definition.place;
    const jumps: World[] = [];
    const outcome = this.deeper(world, place, (inner) =>
      readNode(definition.node.body, [world], { ...inner, source, detached, jumps }),
    );
    return either(union(after(outcome), jumps));
  }

  /** A function outlives the line, or may be called in a way that the reader does not see. */
  readUncalledFunctions(): void {
    for (const definitions of this.functions.values()) {
      for (const definition of definitions)
        if (!definition.called) this.call(definition, definition.world, definition.place);
    }
  }

  private deeper(world: World, place: Place, read: (inner: Place) => Outcome): Outcome {
    if (place.depth < DEEPEST) return read({ ...place, nested: true, depth: place.depth + 1 });
    doubt(place, "commands are nested too deeply to follow");
    return either([world]);
  }
}
