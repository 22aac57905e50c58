import type { Assignment, Command, SyntaxNode, TestCommand, Time, Word as WordNode } from "unbash";
import { forEachChild } from "unbash";
import { isReservedVariable } from "../variables.js";
import { joined, type Redirect, type Span, type Word } from "./line.js";
import { precedesParenthesis } from "./parse.js";
import { quote, type Reading, RUNTIME_VALUE } from "./reading.js";
import { checkRedirected, readRedirect } from "./redirect.js";
import { readWord } from "./word.js";

interface Draft {
  readonly start: number;
  end: number;
  readonly tail: number;
  readonly assignments: string[];
  readonly args: Word[];
  readonly redirects: Redirect[];
}

/** Reads a simple command. The client takes `time` in front of one for its name. */
export function readCommand(node: Command, reading: Reading, time?: Time): void {
  if (!node.name && node.redirects.length === 0) return readAssignments(node, reading);
  const draft = draftOf({ start: time?.pos ?? node.pos, end: node.end });
  if (time) draft.args.push(...literalWords(time.pos, time.end, reading));
  for (const item of node.prefix) {
    if (item.type !== "Assignment") readRedirect(item, draft.redirects, reading);
    else draft.assignments.push(readPrefix(item, reading));
  }
  if (time && node.prefix.length > 0) reading.giveUp("`time` is followed by an assignment or a redirect");
  if (node.name) draft.args.push(readName(node.name, reading));
  draft.end = node.name?.end ?? node.end;
  readSuffix(node, draft, reading);
  if (node.redirects.length > 0) checkRedirected(node, reading);
  if (node.name?.value === "read") noteRead(draft.args, reading);
  add(draft, reading);
}

/** The client takes `[[ … ]]` for a command named `[[`. */
export function readTest(node: TestCommand, reading: Reading): void {
  const draft = draftOf({ start: node.pos, end: node.end });
  const collect = (inner: SyntaxNode) => {
    if (inner.type !== "Word") return forEachChild(inner, collect);
    for (const operator of literalWords(draft.args.at(-1)?.end ?? node.pos, inner.pos, reading))
      draft.args.push(operator);
    draft.args.push(readWord(inner, reading));
  };
  collect(node);
  add(draft, reading);
}

function readName(name: WordNode, reading: Reading): Word {
  if (precedesParenthesis(name, reading.source)) reading.giveUp("it is not valid shell (a stray `(`)");
  if (name.value === "local") reading.insist("`local` works only in a function");
  return readWord(name, reading);
}

function draftOf({ start, end }: Span): Draft {
  return { start, end, tail: end, assignments: [], args: [], redirects: [] };
}

function add({ start, end, tail, assignments, args, redirects }: Draft, reading: Reading): void {
  const text = reading.source.slice(start, end);
  const verbatim = text === joined(args);
  reading.commands.push({
    text,
    start,
    end,
    tail,
    assignments,
    args,
    redirects,
    verbatim,
    segment: reading.pipes.length,
  });
}

function literalWords(from: number, to: number, { source }: Reading): Word[] {
  return Array.from(source.slice(from, to).matchAll(/\S+/g), ({ 0: text, index }) => {
    return { text, glob: false, unknown: false, start: from + index, end: from + index + text.length };
  });
}

function readSuffix({ suffix }: Command, draft: Draft, reading: Reading): void {
  let redirected = false;
  for (const item of suffix) {
    if (item.type === "HereString" && redirected) reading.giveUp("a here-string comes after a redirect");
    if (item.type === "Word" || item.type === "Assignment") {
      if (redirected) reading.giveUp(`the argument ${quote(item.text)} comes after a redirect`);
      if (item.text === "=" && draft.args[0]?.text !== "[")
        reading.giveUp("the client cannot parse a lone `=`; quote it");
      draft.args.push(
        item.type === "Word" ? readWord(item, reading, "argument", draft.args) : readDeclaration(item, draft, reading),
      );
      draft.end = item.end;
      continue;
    }
    readRedirect(item, draft.redirects, reading);
    if (item.type !== "HereString") redirected = true;
    else if (!redirected) draft.end = item.end;
  }
}

function readValue({ name, index, value, text }: Assignment, reading: Reading): string | typeof RUNTIME_VALUE {
  if (name === "IFS") reading.giveUp("setting `IFS` changes how words are split");
  if (index) reading.visit(index, reading);
  if (index || value.type === "ArrayValue") {
    reading.giveUp(`${quote(text)} sets an array`);
    reading.visit(value, reading);
    return RUNTIME_VALUE;
  }
  const word = readWord(value, reading, "list");
  if (word.text.includes("~")) reading.giveUpOnValue(`the \`~\` in ${quote(text)} may or may not expand`);
  return word.unknown ? RUNTIME_VALUE : word.text;
}

function readPrefix(assignment: Assignment, reading: Reading): string {
  readValue(assignment, reading);
  return assignment.text;
}

/** An argument of `export`, `declare` and the like. */
function readDeclaration(assignment: Assignment, { args }: Draft, reading: Reading): Word {
  if (args[0]?.text !== "export") reading.introduce(assignment.name);
  const value = readValue(assignment, reading);
  reading.set(assignment.name, value);
  const unknown = value === RUNTIME_VALUE;
  const text = unknown ? assignment.text : `${assignment.name}=${value}`;
  return { text, glob: false, unknown, start: assignment.pos, end: assignment.end };
}

function readAssignments({ prefix }: Command, reading: Reading): void {
  if (prefix.length > 1) reading.giveUp("it sets several variables in one statement");
  for (const assignment of prefix) {
    if (assignment.type !== "Assignment") continue;
    const { name, append } = assignment;
    if (isReservedVariable(name)) reading.giveUp(`setting ${quote(name)} affects the shell`);
    reading.introduce(name);
    const value = readValue(assignment, reading);
    reading.set(name, append ? RUNTIME_VALUE : value);
  }
}

function noteRead(args: readonly Word[], reading: Reading): void {
  for (const { text } of args.slice(1)) {
    if (isReservedVariable(text)) reading.giveUp(`reading into ${quote(text)} affects the shell`);
    if (!/^[A-Za-z_]\w*$/.test(text)) continue;
    reading.introduce(text);
    reading.set(text, RUNTIME_VALUE);
  }
}
