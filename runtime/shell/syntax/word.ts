import type { DoubleQuotedPart, Word as WordNode, WordPart } from "unbash";
import { isShellVariable } from "../variables.js";
import { checkHereText, hereText } from "./here-text.js";
import { NONE, type Word } from "./line.js";
import { gaps, quote, type Reading, RUNTIME_VALUE } from "./reading.js";
import { splicedDoubt } from "./spliced.js";

/** In a `list` (a variable's value, or what a loop runs over) the output of a bare `$(…)` cannot become an option. */
type Place = "argument" | "list";

interface Value {
  text: string;
  glob: boolean;
  unknown: boolean;
}

const LITERAL_ARITHMETIC = /^\$\(\([\d\s+\-*/%()<>=!&|^~?:,]*\)\)$/;
/** With fewer known characters than this, a quoted string is as good as a bare variable. */
const MIN_KNOWN_CHARACTERS = 2;

/** `before` holds the command's earlier words. */
export function readWord(
  node: WordNode,
  reading: Reading,
  place: Place = "argument",
  before: readonly Word[] = NONE,
): Word {
  const value: Value = { text: "", glob: false, unknown: false };
  if (node.end === reading.source.length && endsInEscape(node.text)) reading.giveUp("it ends in a backslash");
  const parts = node.parts ?? [{ type: "Literal", pos: node.pos, end: node.end, text: node.text, value: node.value }];
  for (const part of parts) readPart(part, value, reading, place);
  if (hasBraceExpansion(node.text, parts))
    reading.giveUpOnValue(`the braces in ${quote(node.text)} may expand to several words`);
  const doubt = parts.length > 1 ? splicedDoubt(node.text, value.text) : undefined;
  if (doubt !== undefined) reading.giveUpOnValue(doubt);
  if (node.text.includes("<<")) checkHereText(parts, before.at(-1), reading);
  return { text: value.text, glob: value.glob, unknown: value.unknown, start: node.pos, end: node.end };
}

function endsInEscape(text: string): boolean {
  return text.endsWith("\\") && text.replaceAll("\\\\", "").endsWith("\\");
}

/** The client is content with an unquoted brace and, anywhere in the word, a comma, two dots or an escaped brace. */
function hasBraceExpansion(text: string, parts: readonly WordPart[]): boolean {
  const isOpening = (part: WordPart) =>
    part.type === "BraceExpansion" || (part.type === "Literal" && part.text.includes("{"));
  return text.includes("{") && parts.some(isOpening) && /,|\.\.|\\\}/.test(text);
}

function readPart(part: WordPart, value: Value, reading: Reading, place: Place): void {
  switch (part.type) {
    case "Literal":
      if (/(?:^|[^\\])\$/.test(part.text)) reading.giveUpOnValue(`${quote(part.text)} has a stray \`$\``);
      value.text += part.value;
      return;
    case "SingleQuoted":
      value.text += part.value;
      return;
    case "BraceExpansion":
    case "Glob":
      if (part.parts?.some(({ type }) => type !== "Literal")) return unreadable(part, value, reading);
      value.glob ||= part.type === "Glob";
      value.text += part.text;
      return;
    case "DoubleQuoted":
      return readQuoted(part, value, reading);
    case "SimpleExpansion": {
      const known = variable(part.text.slice(1), reading);
      if (typeof known !== "string" || !/^[^\s*?[]+$/.test(known)) return unreadable(part, value, reading);
      value.text += known;
      return;
    }
    case "CommandExpansion":
      return place === "list" ? substitute(part, value, reading) : unreadable(part, value, reading);
    case "ArithmeticExpansion":
      if (!LITERAL_ARITHMETIC.test(part.text)) return unreadable(part, value, reading);
      value.text += part.text;
      return;
    default:
      return unreadable(part, value, reading);
  }
}

function readQuoted({ parts, text }: DoubleQuotedPart, value: Value, reading: Reading): void {
  let known = 0;
  let open = false;
  for (const part of parts) {
    const message = hereText(part);
    if (message?.includes("\n")) {
      leaveOut(value);
      continue;
    }
    const literal = part.type === "Literal" ? part.value : (message ?? expansion(part, reading));
    if (typeof literal === "string") {
      known += literal.length;
      value.text += literal;
    } else if (literal === RUNTIME_VALUE) {
      open = true;
      substitute(part, value, reading);
    } else unreadable(part, value, reading);
  }
  if (parts.some((part) => part.type === "Literal" && /(?<!\\)\$[[~+^=]/.test(part.text)))
    reading.giveUpOnValue(`zsh would expand the \`$\` in ${quote(text)}`);
  if (open && known < MIN_KNOWN_CHARACTERS) reading.giveUpOnValue(`${quote(text)} could be any text`);
}

/** What stands inside double quotes: its text if that is known, and undefined if the client does not follow it. */
function expansion(part: WordPart, reading: Reading): string | typeof RUNTIME_VALUE | undefined {
  if (part.type === "CommandExpansion") return RUNTIME_VALUE;
  if (part.type === "ArithmeticExpansion") return LITERAL_ARITHMETIC.test(part.text) ? RUNTIME_VALUE : undefined;
  return part.type === "SimpleExpansion" ? variable(part.text.slice(1), reading) : undefined;
}

function variable(name: string, reading: Reading): string | typeof RUNTIME_VALUE | undefined {
  const value = reading.values.get(name);
  if (typeof value === "string")
    reading.insist(`it uses ${quote(`$${name}`)}, which it also sets; write the value in its place`);
  return value ?? (name === "HOME" ? reading.places.home : isShellVariable(name) ? RUNTIME_VALUE : undefined);
}

/** Rules do not see a long text from a here-document. */
function leaveOut(value: Value): void {
  value.text += "$(cat)";
  value.unknown = true;
}

function substitute(part: WordPart, value: Value, reading: Reading): void {
  value.text += part.text;
  value.unknown = true;
  if (part.type !== "CommandExpansion") return;
  const statements = part.script?.commands ?? NONE;
  const isSimple = statements.every(({ command }) => command.type !== "Command" || command.name);
  if (!isSimple || gaps(statements, reading).some((gap) => gap.includes(";")))
    reading.giveUpOnValue(`${quote(part.text)} is more than a simple command`);
  reading.visit(part, reading);
}

function unreadable(part: WordPart, value: Value, reading: Reading): void {
  value.text += part.text;
  value.unknown = true;
  if (part.type === "ParameterExpansion" && part.prefix === "!")
    reading.giveUp(`${quote(part.text)} is an indirect variable`);
  reading.giveUpOnValue(`the value of ${quote(part.text)} is not known before it runs`);
  reading.visit(part, reading);
}
