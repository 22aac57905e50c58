/*
 * Reads any line through unbash. The walk never stops early: where the client gives up it notes an obstacle and goes on,
 * because deny and ask rules still reach every command inside. Only the node kinds named here can be approved.
 */
import { type AndOr, type For, forEachChild, type Pipeline, type Subshell, type SyntaxNode } from "unbash";
import { MAX_NESTING } from "../limits.js";
import { isReservedVariable } from "../variables.js";
import type { Line } from "./line.js";
import { isMurky } from "./murky.js";
import { withParsed } from "./parse.js";
import { gaps, type Places, quote, Reading } from "./reading.js";
import { roughCommands } from "./rough.js";
import { readCommand, readTest } from "./simple.js";
import { readWord } from "./word.js";

const UNREAD: Partial<Record<SyntaxNode["type"], string>> = {
  ArithmeticCommand: "it has an arithmetic command, `(( … ))`",
  ArithmeticFor: "it has a counting `for` loop",
  BraceGroup: "it groups commands in braces",
  Case: "it has a `case` statement",
  Coproc: "it starts a coprocess",
  Function: "it defines a function",
  Redirected: "it redirects a whole loop, condition or group",
  Select: "it has a `select` loop",
};

/** `refusal` is a reason, found before parsing, for which the client gives up on the line. */
export function readTree(text: string, places: Places, refusal?: string): Line {
  const start = () => {
    const reading = new Reading(text, places, visit);
    if (refusal !== undefined) reading.giveUp(refusal);
    return reading;
  };
  const parsed = withParsed(text, (script) => {
    const reading = start();
    visit(script, reading);
    return finish(reading);
  });
  if (parsed) return parsed;
  const reading = start();
  readRoughly(0, text.length, reading);
  return finish(reading);
}

function finish({ source: text, commands, pipes, grouped, background, murky, obstacle, doubt }: Reading): Line {
  const segments = [...pipes, [text.length]].map(([end], at) => text.slice(pipes[at - 1]?.[1] ?? 0, end).trim());
  return { text, commands, segments, plain: false, grouped, background, murky, obstacle, doubt };
}

function readRoughly(start: number, end: number, reading: Reading): void {
  reading.giveUp("it is too long or too deeply nested to analyse");
  for (const command of roughCommands(reading.source.slice(start, end), start)) reading.commands.push(command);
}

function visit(node: SyntaxNode, reading: Reading): void {
  if (reading.depth >= MAX_NESTING) return readRoughly(node.pos, node.end, reading);
  reading.murky ||= isMurky(node, reading.source);
  reading.depth++;
  readNode(node, reading);
  reading.depth--;
}

function visitChildren(node: SyntaxNode, reading: Reading): void {
  forEachChild(node, (child) => visit(child, reading));
}

function readNode(node: SyntaxNode, reading: Reading): void {
  switch (node.type) {
    case "Script":
      if (node.errors?.[0]) reading.giveUp(`it is not valid shell (${node.errors[0].message})`);
      return visitChildren(node, reading);
    case "Statement":
      if (node.background) reading.ask("`&` leaves a command running in the background");
      if (node.background && reading.enclosures === 0) reading.background = true;
      return visitChildren(node, reading);
    case "Command":
      return readCommand(node, reading);
    case "TestCommand":
      return readTest(node, reading);
    case "AndOr":
      return readAndOr(node, reading);
    case "Pipeline":
      return readPipeline(node, reading);
    case "For":
      return readCompound(reading, () => readFor(node, reading));
    case "Subshell":
      return readCompound(reading, () => readSubshell(node, reading));
    case "If":
    case "While":
      return readCompound(reading, () => visitChildren(node, reading));
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
      // Backticks with escapes inside are parsed from another string, so their offsets mean nothing here.
      if (node.script?.source !== undefined || !node.script) return readRoughly(node.pos, node.end, reading);
      return reading.enclose(() => visitChildren(node, reading));
    default:
      return readOther(node, reading);
  }
}

/** A kind that `UNREAD` does not name is a list, or lies inside something that has already been given up on. */
function readOther(node: SyntaxNode, reading: Reading): void {
  const reason = UNREAD[node.type];
  if (reason !== undefined) reading.giveUp(reason);
  visitChildren(node, reading);
}

function readCompound(reading: Reading, read: () => void): void {
  reading.enclose(read);
  reading.distrustValues();
}

function readSubshell(node: Subshell, reading: Reading): void {
  reading.grouped = true;
  reading.ask("it groups commands in parentheses");
  if (gaps(node.body.commands, reading).some((gap) => gap.includes(";")))
    reading.giveUp("it has a `;` inside parentheses");
  visitChildren(node, reading);
}

function readAndOr({ commands, operators }: AndOr, reading: Reading): void {
  const [first, ...rest] = commands;
  if (gaps(commands, reading).some((gap) => gap.includes("#"))) reading.giveUp("a comment follows `&&` or `||`");
  const readFirst = () => first && visit(first, reading);
  if (operators.includes("||")) reading.apart(readFirst);
  else readFirst();
  reading.apart(() => {
    for (const command of rest) visit(command, reading);
  });
}

function readPipeline({ commands, prefixes }: Pipeline, reading: Reading): void {
  const time = prefixes.find((prefix) => prefix.type === "Time");
  if (commands.length === 0) reading.giveUp("`time` or `!` has no command");
  if (time && commands[0] && commands[0].type !== "Command")
    reading.giveUp("`time` is given more than a simple command");
  if (commands.length > 1 && reading.enclosures > 0) reading.ask("it has a pipe inside a loop, condition or `$(…)`");
  if (gaps(commands, reading).some((gap) => gap.includes("\\"))) reading.ask("a `\\` continues the line beside a pipe");
  for (const [at, command] of commands.entries()) {
    const previous = commands[at - 1];
    if (previous && reading.enclosures === 0) reading.pipes.push([previous.end, command.pos]);
    reading.apart(() => {
      if (time && !previous && command.type === "Command") readCommand(command, reading, time);
      else visit(command, reading);
    });
  }
}

function readFor({ name, wordlist = [], body }: For, reading: Reading): void {
  if (isReservedVariable(name.value)) reading.giveUp(`the loop sets ${quote(name.value)}, which affects the shell`);
  for (const word of wordlist) readWord(word, reading, "list");
  reading.introduce(name.value);
  reading.values.delete(name.value);
  visit(body, reading);
}
