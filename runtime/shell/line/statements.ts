// Follows lists, pipelines, conditions and loops through every branch.
import type {
  AndOr,
  ArithmeticFor,
  Case,
  CompoundList,
  For,
  If,
  Pipeline,
  PipelineNode,
  Script,
  Select,
  While,
} from "unbash";
import { WORDS } from "../../core/index.js";
import { Command } from "../command/command.js";
import { hidesInput, passesLines } from "../command/consumers.js";
import type { Field } from "../context/fields.js";
import { cannotApprove, type Frame, movedTo } from "../context/frame.js";
import {
  after,
  anyOf,
  assign,
  either,
  keyOf,
  likelyTexts,
  lookUp,
  mergeStates,
  type Outcome,
  type ShellState,
  union,
} from "../context/state.js";
import { readCondition } from "./conditions.js";
import { readArithmetic } from "./evaluation.js";
import { precedesStraySemicolon } from "./parser.js";
import { openFiles, readRedirects } from "./redirects.js";
import { readSimpleCommand } from "./simple-command.js";
import { outputOf } from "./substitutions.js";
import { expandText, expandWord } from "./words.js";

type Node = PipelineNode | AndOr | CompoundList;

/** Reads statements in turn. Each is read in at least one state, even where it looks unreachable. */
export function readList({ commands }: CompoundList | Script, start: readonly ShellState[], frame: Frame): Outcome {
  let states = start;
  let outcome = either(start);
  for (const statement of commands) {
    const { command, background } = statement;
    if (precedesStraySemicolon(statement, frame.source)) cannotApprove(frame, "a semicolon that ends no command");
    states = orElse(after(outcome), states);
    outcome = readNode(command, states, frame);
    // A command in the background changes nothing in this shell.
    if (background) outcome = either(states);
  }
  return outcome;
}

export function readNode(node: Node, states: readonly ShellState[], outer: Frame): Outcome {
  const frame = movedTo(outer, node);
  frame.reader.spend(states.reduce((steps, { variables }) => steps + 1 + (variables.size >> 3), 0));
  switch (node.type) {
    case "CompoundList":
      return readList(node, states, frame);
    case "BraceGroup":
      return readList(node.body, states, frame);
    case "AndOr":
      return readAndOr(node, states, frame);
    case "Pipeline":
      return readPipeline(node, states, frame);
    case "If":
      return readIf(node, states, frame);
    case "Coproc":
    case "Subshell":
      if (node.type === "Coproc") cannotApprove(frame, "`coproc`");
      readNode(node.body, states, { ...frame, jumps: [], ...(node.type === "Coproc" && { stdin: {} }) });
      return either(states);
    default:
      return join(states.map((state) => readInState(node, state, frame)));
  }
}

type Expanding = Exclude<
  Node,
  { type: "CompoundList" | "BraceGroup" | "AndOr" | "Pipeline" | "If" | "Coproc" | "Subshell" }
>;

function readInState(node: Expanding, state: ShellState, frame: Frame): Outcome {
  switch (node.type) {
    case "Command":
      return readSimpleCommand(node, state, frame);
    case "Redirected": {
      const { stdin, files } = readRedirects(node.redirects, state, frame);
      openFiles(files, frame.via, state, frame);
      const { ok, failed } = readNode(node.command, [state], { ...frame, stdin });
      return { ok, failed: union(failed, [state]) };
    }
    case "Function": {
      cannotApprove(frame, "a function definition");
      const { functions } = frame.reader;
      const others = functions.get(node.name.value)?.filter((definition) => definition.node !== node) ?? [];
      functions.set(node.name.value, [...others, { node, state, frame, called: false }]);
      return either([state]);
    }
    case "Case":
      return either(readCase(node, state, frame));
    case "TestCommand":
      readCondition(node.expression, state, frame);
      return either([state]);
    case "ArithmeticCommand":
      return either([readArithmetic(node.body, state, frame)]);
    default:
      return either(readLoop(node, state, frame));
  }
}

function readAndOr({ commands, operators }: AndOr, states: readonly ShellState[], frame: Frame): Outcome {
  return commands.reduce<Outcome>(({ ok, failed }, command, index) => {
    if (index === 0) return readNode(command, states, frame);
    const isAnd = operators[index - 1] === "&&";
    const entering = isAnd ? ok : failed;
    const next = readNode(command, orElse(entering, orElse(isAnd ? failed : ok, states)), frame);
    return isAnd
      ? { ok: next.ok, failed: union(failed, next.failed) }
      : { ok: union(ok, next.ok), failed: next.failed };
  }, either(states));
}

function readPipeline({ commands, prefixes }: Pipeline, states: readonly ShellState[], frame: Frame): Outcome {
  if (commands.length === 0) cannotApprove(frame, "`time` or `!` with no command");
  let { stdin } = frame;
  let last = either(states);
  let revealing: Command[] = [];
  for (const command of commands) {
    const before = frame.reader.actions.length;
    last = readNode(command, states, { ...frame, stdin });
    if (commands.length > 1) revealing = followCredentials(revealing, command, before, frame);
    const output = outputOf(command, before, frame);
    const guesses = [...new Set([...likelyTexts(output), ...(stdin?.guesses ?? [])])];
    const isDownloaded =
      stdin?.isDownloaded || frame.reader.actions.slice(before).some(({ kind }) => kind === "network");
    stdin = { guesses, found: output.found, isDownloaded };
  }
  // Zsh runs the last command of a pipeline in the shell itself, and bash does not.
  if (commands.length > 1) return either(union(states, after(last)));
  const negations = prefixes.filter(({ type }) => type === "Negation").length;
  return negations % 2 === 0 ? last : { ok: last.failed, failed: last.ok };
}

/** Takes the commands whose credentials flow into one stage of a pipeline, and returns those that flow out of it. */
function followCredentials(sources: readonly Command[], node: PipelineNode, since: number, frame: Frame): Command[] {
  const { actions, functions, aliases } = frame.reader;
  const stage = actions.slice(since).filter((it) => it instanceof Command);
  const [own, ...others] = stage.filter(({ via }) => via === frame.via);
  const isPlain =
    node.type === "Command" &&
    node.redirects.every(({ descriptor: it }) => it?.type === "FileDescriptor" && it.value === 2);
  if (!own || others.length > 0 || !isPlain || functions.size + aliases.size > 0) return [];
  const shown = sources.filter((source) => !hidesInput(own, source));
  for (const source of sources) if (!shown.includes(source)) source.hideOutput();
  return [...(passesLines(own) ? shown : []), ...stage.filter(({ does }) => does.includes("reveals"))];
}

function readIf(node: If, start: readonly ShellState[], frame: Frame): Outcome {
  let states = start;
  const outcomes = [node, ...node.elif].map(({ clause, then }) => {
    const { ok, failed } = readList(clause, states, frame);
    const outcome = readList(then, orElse(ok, states), frame);
    states = orElse(failed, states);
    return outcome;
  });
  return join([...outcomes, node.else ? readList(node.else, states, frame) : either(states)]);
}

function readCase({ word, items }: Case, state: ShellState, frame: Frame): readonly ShellState[] {
  expandText(word, state, frame);
  let entering: readonly ShellState[] = [state];
  const leaving = items.map(({ pattern, body, terminator }) => {
    for (const next of entering) for (const choice of pattern) expandText(choice, next, frame);
    const states = after(readList(body, entering, frame));
    if (terminator === ";&" || terminator === ";;&") entering = union(entering, states);
    return states;
  });
  return union([state], ...leaving);
}

function join(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.length === 1 && outcomes[0]) return outcomes[0];
  return { ok: union(...outcomes.map(({ ok }) => ok)), failed: union(...outcomes.map(({ failed }) => failed)) };
}

function orElse(states: readonly ShellState[], fallback: readonly ShellState[]): readonly ShellState[] {
  return states.length > 0 ? states : fallback;
}

type Round = (states: readonly ShellState[], frame: Frame) => readonly ShellState[];

/** A longer list is read as one unknown value. */
const MOST_ROUNDS = 1000;

/** The states after a loop. */
function readLoop(loop: For | Select | While | ArithmeticFor, state: ShellState, frame: Frame): readonly ShellState[] {
  const body: Round = (states, inner) => after(readList(loop.body, states, inner));
  if (loop.type === "While") {
    return repeat(state, frame, (states, inner) => {
      const tested = after(readList(loop.clause, states, inner));
      return union(tested, body(tested, inner));
    });
  }
  if (loop.type !== "ArithmeticFor") return readFor(loop, state, frame, body);
  const header = frame.source
    .slice(frame.source.indexOf("((", loop.pos), loop.body.pos)
    .replace(/\)\)[\s;]*(?:do|\{)\s*$/, "");
  return repeat(state, frame, (states, inner) =>
    body(
      states.map((next) => readArithmetic(header, next, inner)),
      inner,
    ),
  );
}

function readFor(loop: For | Select, state: ShellState, frame: Frame, body: Round): readonly ShellState[] {
  const values: readonly Field[] =
    loop.wordlist?.flatMap((word) => expandWord(word, state, frame)) ?? lookUp("@", state, frame);
  const roundWith =
    ({ text, guesses, found }: Field): Round =>
    (states, inner) =>
      body(union(states.map((next) => assign(loop.name.value, [{ text, guesses, found }], next, inner))), inner);
  if (loop.type === "Select") cannotApprove(frame, "`select`");
  if (loop.type === "Select" || values.length === 0 || values.length > MOST_ROUNDS) {
    return repeat(state, frame, roundWith(anyOf(values)));
  }
  const jumps: ShellState[] = [];
  let states: readonly ShellState[] = [state];
  for (const value of values) {
    const round: Round =
      value.text.includes(WORDS) || value.found
        ? (current, inner) => repeat(mergeStates(current), inner, roundWith(anyOf([value])))
        : roundWith(value);
    const before = jumps.length;
    states = union(round(states, { ...frame, jumps }), jumps.slice(before));
    if (states.length === 0) states = [state];
  }
  frame.jumps.push(...union(jumps));
  return union(states, jumps);
}

/** Runs a round any number of times: what it changes becomes unknown, until one more round changes nothing. */
function repeat(start: ShellState, frame: Frame, round: Round): readonly ShellState[] {
  for (let state = start; ;) {
    const jumps: ShellState[] = [];
    const next = mergeStates([state, ...round([state], { ...frame, jumps }), ...jumps]);
    frame.jumps.push(...union(jumps));
    if (keyOf(next) === keyOf(state)) return [next];
    state = next;
  }
}
