/*
 * Reads any line through unbash. The walk never stops early: where Claude Code gives up it notes why and goes on,
 * because deny and ask rules still reach every command inside. Only the node kinds named here can be approved.
 */
import { type AndOr, type For, forEachChild, type Pipeline, type Subshell, type SyntaxNode } from "unbash";
import { quote } from "../../finding.js";
import { MAX_NESTING } from "../limits.js";
import { isReservedVariable } from "../variables.js";
import { type Command, type Line, NONE } from "./line.js";
import { hasAmbiguousParse, withParsed } from "./parse.js";
import { readCommand, readTest } from "./simple.js";
import { gaps, type KnownDirectories, WalkState } from "./walk-state.js";
import { readWord } from "./word.js";

const UNSUPPORTED: Partial<Record<SyntaxNode["type"], string>> = {
  ArithmeticCommand: "it has an arithmetic command, `(( … ))`",
  ArithmeticFor: "it has a counting `for` loop",
  BraceGroup: "it groups commands in braces",
  Case: "it has a `case` statement",
  Coproc: "it starts a coprocess",
  Function: "it defines a function",
  Redirected: "it redirects a whole loop, condition or group",
  Select: "it has a `select` loop",
};

/** `refusal` is a reason, found before parsing, for which Claude Code gives up on the line. */
export function readTree(text: string, directories: KnownDirectories, refusal?: string): Line {
  const start = () => {
    const state = new WalkState(text, directories, visit);
    if (refusal !== undefined) state.giveUp(refusal);
    return state;
  };
  const parsed = withParsed(text, (script) => {
    const state = start();
    visit(script, state);
    return finish(state);
  });
  if (parsed) return parsed;
  const state = start();
  readRoughly(0, text.length, state);
  return finish(state);
}

function finish({
  source: text,
  commands,
  pipes,
  grouped,
  background,
  ambiguousParse,
  cannotApprove,
  mustAsk,
}: WalkState): Line {
  const segments = [...pipes, [text.length]].map(([end], at) => text.slice(pipes[at - 1]?.[1] ?? 0, end).trim());
  return { text, commands, segments, plain: false, grouped, background, ambiguousParse, cannotApprove, mustAsk };
}

function readRoughly(start: number, end: number, state: WalkState): void {
  state.giveUp("it is too long or too deeply nested to analyse");
  for (const command of roughCommands(state.source.slice(start, end), start)) state.commands.push(command);
}

function visit(node: SyntaxNode, state: WalkState): void {
  if (state.depth >= MAX_NESTING) return readRoughly(node.pos, node.end, state);
  state.ambiguousParse ||= hasAmbiguousParse(node, state.source);
  state.depth++;
  readNode(node, state);
  state.depth--;
}

function visitChildren(node: SyntaxNode, state: WalkState): void {
  forEachChild(node, (child) => visit(child, state));
}

function readNode(node: SyntaxNode, state: WalkState): void {
  switch (node.type) {
    case "Script":
      if (node.errors?.[0]) state.giveUp(`it is not valid shell (${node.errors[0].message})`);
      return visitChildren(node, state);
    case "Statement":
      if (node.background) state.ask("`&` leaves a command running in the background");
      if (node.background && state.enclosures === 0) state.background = true;
      return visitChildren(node, state);
    case "Command":
      return readCommand(node, state);
    case "TestCommand":
      return readTest(node, state);
    case "AndOr":
      return readAndOr(node, state);
    case "Pipeline":
      return readPipeline(node, state);
    case "For":
      return readCompound(state, () => readFor(node, state));
    case "Subshell":
      return readCompound(state, () => readSubshell(node, state));
    case "If":
    case "While":
      return readCompound(state, () => visitChildren(node, state));
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
      // Backticks with escapes inside are parsed from another string, so their offsets mean nothing here.
      if (node.script?.source !== undefined || !node.script) return readRoughly(node.pos, node.end, state);
      return state.enclose(() => visitChildren(node, state));
    default:
      return readOther(node, state);
  }
}

/** A kind that `UNSUPPORTED` does not name is a list, or lies inside something that has already been given up on. */
function readOther(node: SyntaxNode, state: WalkState): void {
  const reason = UNSUPPORTED[node.type];
  if (reason !== undefined) state.giveUp(reason);
  visitChildren(node, state);
}

function readCompound(state: WalkState, read: () => void): void {
  state.enclose(read);
  state.revokeSandboxApproval();
}

function readSubshell(node: Subshell, state: WalkState): void {
  state.grouped = true;
  state.ask("it groups commands in parentheses");
  if (gaps(node.body.commands, state).some((gap) => gap.includes(";"))) state.giveUp("it has a `;` inside parentheses");
  visitChildren(node, state);
}

function readAndOr({ commands, operators }: AndOr, state: WalkState): void {
  const [first, ...rest] = commands;
  if (gaps(commands, state).some((gap) => gap.includes("#"))) state.giveUp("a comment follows `&&` or `||`");
  const readFirst = () => first && visit(first, state);
  if (operators.includes("||")) state.inOwnScope(readFirst);
  else readFirst();
  state.inOwnScope(() => {
    for (const command of rest) visit(command, state);
  });
}

function readPipeline({ commands, prefixes }: Pipeline, state: WalkState): void {
  const time = prefixes.find((prefix) => prefix.type === "Time");
  if (commands.length === 0) state.giveUp("`time` or `!` has no command");
  if (time && commands[0] && commands[0].type !== "Command") state.giveUp("`time` is given more than a simple command");
  if (commands.length > 1 && state.enclosures > 0) state.ask("it has a pipe inside a loop, condition or `$(…)`");
  if (gaps(commands, state).some((gap) => gap.includes("\\"))) state.ask("a `\\` continues the line beside a pipe");
  for (const [at, command] of commands.entries()) {
    const previous = commands[at - 1];
    if (previous && state.enclosures === 0) state.pipes.push([previous.end, command.pos]);
    state.inOwnScope(() => {
      if (time && !previous && command.type === "Command") readCommand(command, state, time);
      else visit(command, state);
    });
  }
}

function readFor({ name, wordlist = [], body }: For, state: WalkState): void {
  if (isReservedVariable(name.value)) state.giveUp(`the loop sets ${quote(name.value)}, which affects the shell`);
  for (const word of wordlist) readWord(word, state, "list");
  state.noteNewVariable(name.value);
  state.values.delete(name.value);
  visit(body, state);
}

const PIECE = /[^\s;&|()`{}<>][^\n;&|()`<>]*/g;
const LEADING_KEYWORDS = new Set(["if", "then", "elif", "else", "while", "until", "do", "!"]);

/** For text past the limits: cuts it at every operator, quoted or not, so that deny and ask rules still see commands. */
function roughCommands(source: string, offset: number): Command[] {
  const commands: Command[] = [];
  for (const piece of source.matchAll(PIECE)) {
    const words = Array.from(piece[0].matchAll(/\S+/g), ({ 0: word, index }) => {
      const start = offset + piece.index + index;
      return { text: word.replaceAll(/["'\\]/g, ""), glob: false, unknown: false, start, end: start + word.length };
    });
    const args = words.slice(words.findIndex((word) => !LEADING_KEYWORDS.has(word.text)));
    const start = args[0]?.start ?? offset;
    const end = args.at(-1)?.end ?? offset;
    const text = source.slice(start - offset, end - offset);
    commands.push({
      text,
      start,
      end,
      tail: end,
      assignments: NONE,
      args,
      redirects: NONE,
      verbatim: false,
      segment: 0,
    });
  }
  return commands;
}
