import type { DoubleQuotedPart, Word as WordNode, WordPart } from "unbash";
import { quote } from "../../finding.js";
import { isShellVariable } from "../variables.js";
import { checkHereText, hereText } from "./here-text.js";
import { NONE, type Word } from "./line.js";
import { splicedWordProblem } from "./suspicious.js";
import { gaps, RUNTIME_VALUE, type WalkState } from "./walk-state.js";

/** In a `list` (a variable's value, or what a loop runs over) the output of a bare `$(…)` cannot become an option. */
type WordPosition = "argument" | "list";

interface Value {
  text: string;
  glob: boolean;
  unknown: boolean;
}

/** Operators and numbers, in any base. Two numbers in a row do not parse. */
const LITERAL_ARITHMETIC =
  /^(?![^]*\d\s+\d)\$\(\((?:[\d\s+\-*/%()<>=!&|^~?:,]|(?:(?<=\d)#[\da-zA-Z]+|(?<=\b0)x[\da-fA-F]+)(?![\da-zA-Z]))*\)\)$/;
/** With fewer known characters than this, a quoted string is as good as a bare variable. */
const MIN_KNOWN_CHARACTERS = 2;

/** `before` holds the command's earlier words. */
export function readWord(
  node: WordNode,
  state: WalkState,
  position: WordPosition = "argument",
  before: readonly Word[] = NONE,
): Word {
  const value: Value = { text: "", glob: false, unknown: false };
  if (node.end === state.source.length && endsInEscape(node.text)) state.giveUp("it ends in a backslash");
  const parts = node.parts ?? [{ type: "Literal", pos: node.pos, end: node.end, text: node.text, value: node.value }];
  for (const part of parts) readPart(part, value, state, position);
  if (hasBraceExpansion(node.text, parts))
    state.giveUpOnValue(`the braces in ${quote(node.text)} may expand to several words`);
  const problem = parts.length > 1 ? splicedWordProblem(node.text, value.text) : undefined;
  if (problem !== undefined) state.giveUpOnValue(problem);
  if (node.text.includes("<<")) checkHereText(parts, before.at(-1), state);
  return { text: value.text, glob: value.glob, unknown: value.unknown, start: node.pos, end: node.end };
}

function endsInEscape(text: string): boolean {
  return text.endsWith("\\") && text.replaceAll("\\\\", "").endsWith("\\");
}

/** Claude Code assumes an expansion given an unquoted brace and, anywhere in the word, a comma, two dots or an escaped brace. */
function hasBraceExpansion(text: string, parts: readonly WordPart[]): boolean {
  const isOpening = (part: WordPart) =>
    part.type === "BraceExpansion" || (part.type === "Literal" && part.text.includes("{"));
  return text.includes("{") && parts.some(isOpening) && /,|\.\.|\\\}/.test(text);
}

function readPart(part: WordPart, value: Value, state: WalkState, position: WordPosition): void {
  switch (part.type) {
    case "Literal":
      if (/(?:^|[^\\])\$/.test(part.text)) state.giveUpOnValue(`${quote(part.text)} has a stray \`$\``);
      value.text += part.value;
      return;
    case "SingleQuoted":
      value.text += part.value;
      return;
    case "BraceExpansion":
    case "Glob":
      if (part.parts?.some(({ type }) => type !== "Literal")) return unreadable(part, value, state);
      value.glob ||= part.type === "Glob";
      value.text += part.text;
      return;
    case "DoubleQuoted":
      return readQuoted(part, value, state);
    case "SimpleExpansion": {
      const known = variable(part.text.slice(1), state);
      if (typeof known !== "string" || !/^[^\s*?[]+$/.test(known)) return unreadable(part, value, state);
      value.text += known;
      return;
    }
    case "CommandExpansion":
      return position === "list" ? substitute(part, value, state) : unreadable(part, value, state);
    case "ArithmeticExpansion":
      if (!LITERAL_ARITHMETIC.test(part.text)) return unreadable(part, value, state);
      value.text += part.text;
      return;
    default:
      return unreadable(part, value, state);
  }
}

function readQuoted({ parts, text }: DoubleQuotedPart, value: Value, state: WalkState): void {
  let known = 0;
  let open = false;
  for (const part of parts) {
    const message = hereText(part);
    if (message?.includes("\n")) {
      leaveOut(value);
      continue;
    }
    const literal = part.type === "Literal" ? part.value : (message ?? expansion(part, state));
    if (typeof literal === "string") {
      known += literal.length;
      value.text += literal;
    } else if (literal === RUNTIME_VALUE) {
      open = true;
      substitute(part, value, state);
    } else unreadable(part, value, state);
  }
  if (parts.some((part) => part.type === "Literal" && /(?<!\\)\$[[~+^=]/.test(part.text)))
    state.giveUpOnValue(`zsh would expand the \`$\` in ${quote(text)}`);
  if (open && known < MIN_KNOWN_CHARACTERS) state.giveUpOnValue(`${quote(text)} could be any text`);
}

/** What stands inside double quotes: its text if that is known, and undefined if Claude Code does not follow it. */
function expansion(part: WordPart, state: WalkState): string | typeof RUNTIME_VALUE | undefined {
  if (part.type === "CommandExpansion") return RUNTIME_VALUE;
  if (part.type === "ArithmeticExpansion") return LITERAL_ARITHMETIC.test(part.text) ? RUNTIME_VALUE : undefined;
  return part.type === "SimpleExpansion" ? variable(part.text.slice(1), state) : undefined;
}

function variable(name: string, state: WalkState): string | typeof RUNTIME_VALUE | undefined {
  const value = state.values.get(name);
  if (typeof value === "string")
    state.askEvenInSandbox(`it uses ${quote(`$${name}`)}, which it also sets; write the value in its place`);
  return value ?? (name === "HOME" ? state.directories.home : isShellVariable(name) ? RUNTIME_VALUE : undefined);
}

/** Rules do not see a long text from a here-document. */
function leaveOut(value: Value): void {
  value.text += "$(cat)";
  value.unknown = true;
}

function substitute(part: WordPart, value: Value, state: WalkState): void {
  value.text += part.text;
  value.unknown = true;
  if (part.type !== "CommandExpansion") return;
  const statements = part.script?.commands ?? NONE;
  const isSimple = statements.every(({ command }) => command.type !== "Command" || command.name);
  if (!isSimple || gaps(statements, state).some((gap) => gap.includes(";")))
    state.giveUpOnValue(`${quote(part.text)} is more than a simple command`);
  state.visit(part, state);
}

function unreadable(part: WordPart, value: Value, state: WalkState): void {
  value.text += part.text;
  value.unknown = true;
  if (part.type === "ParameterExpansion" && part.prefix === "!")
    state.giveUp(`${quote(part.text)} is an indirect variable`);
  state.giveUpOnValue(`the value of ${quote(part.text)} is not known before it runs`);
  state.visit(part, state);
}
