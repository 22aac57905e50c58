import type { AndOr, Case, CompoundList, If, Pipeline, PipelineNode, Script } from "unbash";
import { readCondition } from "./conditions.js";
import { readArithmetic } from "./evaluation.js";
import { expandText } from "./expand.js";
import { readLoop } from "./loops.js";
import { at, obstacle, type Place } from "./reading.js";
import { readRedirects } from "./redirects.js";
import { readSimpleCommand } from "./simple.js";
import { guessOutput } from "./substitution.js";
import { after, either, type Outcome, union, type World } from "./world.js";

type Node = PipelineNode | AndOr | CompoundList;

/** Reads statements in turn. Each is read in at least one world, even where it looks unreachable. */
export function readList({ commands }: CompoundList | Script, start: readonly World[], place: Place): Outcome {
  let worlds = start;
  let outcome = either(start);
  for (const { command, background } of commands) {
    worlds = orElse(after(outcome), worlds);
    outcome = readNode(command, worlds, place);
    if (!background) continue;
    obstacle(at(place, command), "a command in the background");
    outcome = either(worlds);
  }
  return outcome;
}

export function readNode(node: Node, worlds: readonly World[], outer: Place): Outcome {
  const place = at(outer, node);
  place.reader.spend(worlds.reduce((steps, { variables }) => steps + 1 + (variables.size >> 3), 0));
  switch (node.type) {
    case "CompoundList":
      return readList(node, worlds, place);
    case "BraceGroup":
      return readList(node.body, worlds, place);
    case "AndOr":
      return readAndOr(node, worlds, place);
    case "Pipeline":
      return readPipeline(node, worlds, place);
    case "If":
      return readIf(node, worlds, place);
    case "Coproc":
    case "Subshell":
      if (node.type === "Coproc") obstacle(place, "`coproc`");
      readNode(node.body, worlds, { ...place, jumps: [], ...(node.type === "Coproc" && { stdin: {} }) });
      return either(worlds);
    default:
      return join(worlds.map((world) => readInWorld(node, world, place)));
  }
}

type Expanding = Exclude<
  Node,
  { type: "CompoundList" | "BraceGroup" | "AndOr" | "Pipeline" | "If" | "Coproc" | "Subshell" }
>;

function readInWorld(node: Expanding, world: World, place: Place): Outcome {
  switch (node.type) {
    case "Command":
      return readSimpleCommand(node, world, place);
    case "Redirected": {
      const { stdin, outputs } = readRedirects(node.redirects, world, place);
      for (const path of outputs) place.reader.written.set(path, undefined);
      const { ok, failed } = readNode(node.command, [world], { ...place, stdin });
      return { ok, failed: union(failed, [world]) };
    }
    case "Function": {
      obstacle(place, "a function definition");
      const { functions } = place.reader;
      const others = functions.get(node.name.value)?.filter((definition) => definition.node !== node) ?? [];
      functions.set(node.name.value, [...others, { node, world, place, called: false }]);
      return either([world]);
    }
    case "Case":
      return either(readCase(node, world, place));
    case "TestCommand":
      readCondition(node.expression, world, place);
      return either([world]);
    case "ArithmeticCommand":
      return either([readArithmetic(node.body, world, place)]);
    default:
      return either(readLoop(node, world, place, readList));
  }
}

function readAndOr({ commands, operators }: AndOr, worlds: readonly World[], place: Place): Outcome {
  return commands.reduce<Outcome>(({ ok, failed }, command, index) => {
    if (index === 0) return readNode(command, worlds, place);
    const isAnd = operators[index - 1] === "&&";
    const entering = isAnd ? ok : failed;
    const next = readNode(command, orElse(entering, orElse(isAnd ? failed : ok, worlds)), place);
    return isAnd
      ? { ok: next.ok, failed: union(failed, next.failed) }
      : { ok: union(ok, next.ok), failed: next.failed };
  }, either(worlds));
}

function readPipeline({ commands, prefixes }: Pipeline, worlds: readonly World[], place: Place): Outcome {
  if (commands.length === 0) obstacle(place, "`time` or `!` with no command");
  let { stdin } = place;
  let last = either(worlds);
  for (const command of commands) {
    const before = place.reader.reading.runs.length;
    last = readNode(command, worlds, { ...place, stdin });
    const guesses = guessOutput(before, place);
    stdin = { guesses: [...new Set([...guesses, ...(stdin?.guesses ?? [])])] };
  }
  // Zsh runs the last command of a pipeline in the shell itself, and bash does not.
  if (commands.length > 1) return either(union(worlds, after(last)));
  const negations = prefixes.filter(({ type }) => type === "Negation").length;
  return negations % 2 === 0 ? last : { ok: last.failed, failed: last.ok };
}

function readIf(node: If, start: readonly World[], place: Place): Outcome {
  let worlds = start;
  const outcomes = [node, ...node.elif].map(({ clause, then }) => {
    const { ok, failed } = readList(clause, worlds, place);
    const outcome = readList(then, orElse(ok, worlds), place);
    worlds = orElse(failed, worlds);
    return outcome;
  });
  return join([...outcomes, node.else ? readList(node.else, worlds, place) : either(worlds)]);
}

function readCase({ word, items }: Case, world: World, place: Place): readonly World[] {
  expandText(word, world, place);
  let entering: readonly World[] = [world];
  const leaving = items.map(({ pattern, body, terminator }) => {
    for (const next of entering) for (const choice of pattern) expandText(choice, next, place);
    const worlds = after(readList(body, entering, place));
    if (terminator === ";&" || terminator === ";;&") entering = union(entering, worlds);
    return worlds;
  });
  return union([world], ...leaving);
}

function join(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.length === 1 && outcomes[0]) return outcomes[0];
  return { ok: union(...outcomes.map(({ ok }) => ok)), failed: union(...outcomes.map(({ failed }) => failed)) };
}

function orElse(worlds: readonly World[], fallback: readonly World[]): readonly World[] {
  return worlds.length > 0 ? worlds : fallback;
}
