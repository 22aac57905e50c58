import {
  type Assignment,
  type Command,
  forEachChild,
  type SyntaxNode,
  type TestCommand,
  type Time,
  type Word as WordNode,
} from "unbash";
import { precedesParenthesis } from "../../../../shell/line/parser.js";
import { quote } from "../../finding.js";
import { isReservedVariable } from "../variables.js";
import { joined, type Redirect, type Span, type Word } from "./line.js";
import { checkRedirected, readRedirect } from "./redirect.js";
import { RUNTIME_VALUE, type WalkState } from "./walk-state.js";
import { readWord } from "./word.js";

interface PartialCommand {
  readonly start: number;
  end: number;
  readonly tail: number;
  readonly assignments: string[];
  readonly args: Word[];
  readonly redirects: Redirect[];
}

/** Reads a simple command. Claude Code takes `time` in front of one for its name. */
export function readCommand(node: Command, state: WalkState, time?: Time): void {
  if (!node.name && node.redirects.length === 0) return readAssignments(node, state);
  const partial = startCommand({ start: time?.pos ?? node.pos, end: node.end });
  if (time) partial.args.push(...literalWords(time.pos, time.end, state));
  for (const item of node.prefix) {
    if (item.type !== "Assignment") readRedirect(item, partial.redirects, state);
    else partial.assignments.push(readPrefix(item, state));
  }
  if (time && node.prefix.length > 0) state.giveUp("`time` is followed by an assignment or a redirect");
  if (node.name) partial.args.push(readName(node.name, state));
  partial.end = node.name?.end ?? node.end;
  readSuffix(node, partial, state);
  if (node.redirects.length > 0) checkRedirected(node, state);
  if (node.name?.value === "read") noteRead(partial.args, state);
  add(partial, state);
}

/** Claude Code takes `[[ … ]]` for a command named `[[`. */
export function readTest(node: TestCommand, state: WalkState): void {
  const partial = startCommand({ start: node.pos, end: node.end });
  const collect = (inner: SyntaxNode) => {
    if (inner.type !== "Word") return forEachChild(inner, collect);
    for (const operator of literalWords(partial.args.at(-1)?.end ?? node.pos, inner.pos, state))
      partial.args.push(operator);
    partial.args.push(readWord(inner, state));
  };
  collect(node);
  add(partial, state);
}

function readName(name: WordNode, state: WalkState): Word {
  if (precedesParenthesis(name, state.source)) state.giveUp("it is not valid shell (a stray `(`)");
  return readWord(name, state);
}

function startCommand({ start, end }: Span): PartialCommand {
  return { start, end, tail: end, assignments: [], args: [], redirects: [] };
}

function add({ start, end, tail, assignments, args, redirects }: PartialCommand, state: WalkState): void {
  const text = state.source.slice(start, end);
  const verbatim = text === joined(args);
  state.commands.push({
    text,
    start,
    end,
    tail,
    assignments,
    args,
    redirects,
    verbatim,
    segment: state.pipes.length,
  });
}

function literalWords(from: number, to: number, { source }: WalkState): Word[] {
  return Array.from(source.slice(from, to).matchAll(/\S+/g), ({ 0: text, index }) => {
    return { text, glob: false, unknown: false, start: from + index, end: from + index + text.length };
  });
}

function readSuffix({ suffix }: Command, partial: PartialCommand, state: WalkState): void {
  let redirected = false;
  for (const item of suffix) {
    if (item.type === "HereString" && redirected) state.giveUp("a here-string comes after a redirect");
    if (item.type === "Word" || item.type === "Assignment") {
      if (redirected) state.giveUp(`the argument ${quote(item.text)} comes after a redirect`);
      if (item.text === "=" && partial.args[0]?.text !== "[")
        state.giveUp("Claude Code cannot parse a lone `=`; quote it");
      partial.args.push(
        item.type === "Word" ? readWord(item, state, "argument", partial.args) : readDeclaration(item, partial, state),
      );
      partial.end = item.end;
      continue;
    }
    readRedirect(item, partial.redirects, state);
    if (item.type !== "HereString") redirected = true;
    else if (!redirected) partial.end = item.end;
  }
}

function readValue({ name, index, value, text }: Assignment, state: WalkState): string | typeof RUNTIME_VALUE {
  if (name === "IFS") state.giveUp("setting `IFS` changes how words are split");
  if (index) state.visit(index, state);
  if (index || value.type === "ArrayValue") {
    state.giveUp(`${quote(text)} sets an array`);
    state.visit(value, state);
    return RUNTIME_VALUE;
  }
  const word = readWord(value, state, "list");
  if (word.text.includes("~")) state.giveUpOnValue(`the \`~\` in ${quote(text)} may or may not expand`);
  return word.unknown ? RUNTIME_VALUE : word.text;
}

function readPrefix(assignment: Assignment, state: WalkState): string {
  readValue(assignment, state);
  return assignment.text;
}

/** An argument of `export`, `declare` and the like. */
function readDeclaration(assignment: Assignment, { args }: PartialCommand, state: WalkState): Word {
  if (args[0]?.text !== "export") state.noteNewVariable(assignment.name);
  const value = readValue(assignment, state);
  state.set(assignment.name, value);
  const unknown = value === RUNTIME_VALUE;
  const text = unknown ? assignment.text : `${assignment.name}=${value}`;
  return { text, glob: false, unknown, start: assignment.pos, end: assignment.end };
}

function readAssignments({ prefix }: Command, state: WalkState): void {
  if (prefix.length > 1) state.giveUp("it sets several variables in one statement");
  for (const assignment of prefix) {
    if (assignment.type !== "Assignment") continue;
    const { name, append } = assignment;
    if (isReservedVariable(name)) state.giveUp(`setting ${quote(name)} affects the shell`);
    state.noteNewVariable(name);
    const value = readValue(assignment, state);
    state.set(name, append ? RUNTIME_VALUE : value);
  }
}

function noteRead(args: readonly Word[], state: WalkState): void {
  for (const { text } of args.slice(1)) {
    if (isReservedVariable(text)) state.giveUp(`reading into ${quote(text)} affects the shell`);
    if (!/^[A-Za-z_]\w*$/.test(text)) continue;
    state.noteNewVariable(text);
    state.set(text, RUNTIME_VALUE);
  }
}
