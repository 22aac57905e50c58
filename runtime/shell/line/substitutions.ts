// Command substitutions, and what is known of the output of commands.
import type { CommandExpansionPart, PipelineNode, ProcessSubstitutionPart, Statement } from "unbash";
import { TEXT } from "../../core/index.js";
import { cannotApprove, type Frame, mustAsk } from "../context/frame.js";
import { type ShellState, UNKNOWN, type Value } from "../context/state.js";

/** Reads the commands of a substitution, and returns what is known of their output. */
export function readSubstitution(
  part: CommandExpansionPart | ProcessSubstitutionPart,
  state: ShellState,
  frame: Frame,
): Value {
  const { script } = part;
  if (!script) {
    mustAsk(frame, "a substitution cannot be parsed");
    return UNKNOWN;
  }
  // Some versions of bash take this `time` for a command's name, and fail on a loop after it.
  if (/^.\(\s*time\s/.test(part.text)) cannotApprove(frame, "`time` at the start of a substitution");
  if (/^[<>]\(\(/.test(part.text)) cannotApprove(frame, "`<((`, whose end bash finds by counting parentheses");
  const { reader } = frame;
  // The parser reads a substitution again for each one around it.
  reader.spend(part.text.length >> 4);
  const before = reader.actions.length;
  const stdin = part.type === "ProcessSubstitution" && part.operator === ">" ? {} : frame.stdin;
  const own = script.source === undefined ? {} : { source: script.source, detached: true };
  reader.script(script, [state], { ...frame, ...own, stdin, jumps: [] });
  const [statement, ...others] = script.commands;
  const node = statement?.command.type === "Pipeline" ? statement.command.commands.at(-1) : statement?.command;
  return outputOf(others.length === 0 ? node : undefined, before, frame);
}

/** What a node has printed, given the number of actions before it. Only a simple command's output can be known. */
export function outputOf(node: Statement["command"] | PipelineNode | undefined, since: number, frame: Frame): Value {
  const { actions, outputs, functions, aliases } = frame.reader;
  const own = actions.slice(since).filter(({ kind, via }) => kind === "run" && via === frame.via);
  const last = own.at(-1);
  // In a line that has branched, the same command has been read once for each state.
  const isRepeated = own.some((it) => it !== last && !frame.detached && it.span?.start === last?.span?.start);
  const isKnown = node?.type === "Command" && node.name && last && !isRepeated && functions.size + aliases.size === 0;
  const output = (isKnown && outputs.get(last)?.()) || UNKNOWN;
  return output.text === TEXT ? { text: TEXT, guesses: guessOutput(since, frame) } : output;
}

/** What the commands since the given action are likely to print. */
export function guessOutput(since: number, { reader }: Frame): string[] {
  const actions = reader.actions.slice(since);
  const guesses = actions.flatMap((action) => reader.outputs.get(action)?.().guesses ?? []);
  // An outer substitution takes in the guesses of every inner one, so they double with each level.
  reader.spend(guesses.reduce((steps, { length }) => steps + 1 + (length >> 6), actions.length));
  return [...new Set(guesses)];
}
