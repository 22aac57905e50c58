// Expands a word into arguments, as far as it can be known.
import { parse, type Word, type WordPart } from "unbash";
import { hasHole, NUMBER, TEXT, WORDS } from "../../core/index.js";
import { lookAt } from "../command/files.js";
import { type Field, FieldBuilder, PIPE, type RawField } from "../context/fields.js";
import { cannotApprove, type Frame, mustAsk } from "../context/frame.js";
import { expandGlob, isGlob } from "../context/globs.js";
import { DOTFILES, lookUp, type ShellState, type Value } from "../context/state.js";
import { readArithmetic, setsVariables } from "./evaluation.js";
import { expandParameter, select } from "./parameters.js";
import { readSubstitution } from "./substitutions.js";

type Expandable = Pick<Word, "text" | "value" | "parts">;

/** A subscript, a modifier such as `$x:h`, or a flag such as `$~x`. Claude Code may run a line in either shell. */
const ZSH_EXPANSION = /(?<!\\)\$(?:[a-zA-Z_]\w*(?:\[|:[aAcefFghlPqQrsStuwW&])|[~=^+]+[\w{])/;

/** The arguments that a word becomes, after braces, tildes, variables, splitting and globs. */
export function expandWord(word: Word, state: ShellState, frame: Frame): Field[] {
  frame.reader.spend(1);
  if (!word.parts && !/^~|\$/.test(word.text)) return [{ text: word.value, written: word.text }];
  const alternatives = withoutBraces(word, frame);
  if (alternatives) return alternatives.flatMap((next) => expandWord(next, state, { ...frame, detached: true }));
  const builder = new FieldBuilder(state.variables.get("IFS")?.[0]?.text ?? " \t\n");
  new Expansion(builder, state, frame).word(word);
  const fields = builder.finish().flatMap((piece) => matchFiles(piece, state, frame));
  // What a variable is known to hold counts as written.
  const isExpanded = /[$`]|[<>]\(/.test(word.text) && !word.parts?.every(({ type }) => type === "SingleQuoted");
  const spell = (field: Field, at: number) => ({ ...field, written: at === 0 ? word.text : "" });
  return fields.map((field, at) => (isExpanded && !hasHole(field.text) ? field : spell(field, at)));
}

/** The text of a word where the shell neither splits nor globs: an assignment's value, a here-document. */
export function expandText(word: Expandable, state: ShellState, frame: Frame): Value {
  const builder = new FieldBuilder(undefined);
  new Expansion(builder, state, frame).word(word);
  const pieces = builder.finish();
  const text = pieces.map((piece) => piece.text).join(" ");
  frame.reader.spend(text.length >> 6);
  return {
    text: text.replaceAll(WORDS, TEXT),
    guesses: pieces[0]?.guesses,
    found: pieces.length === 1 ? pieces[0]?.found : undefined,
  };
}

/** Expands a word's first braces. Bash does so on the text, before anything else. */
function withoutBraces({ parts = [], text: whole }: Word, { reader }: Frame): Word[] | undefined {
  const at = parts.findIndex(({ type }) => type === "BraceExpansion");
  const alternatives = at < 0 ? undefined : braceAlternatives(parts[at]?.text ?? "");
  // Each alternative is the whole word, parsed again.
  reader.spend((alternatives?.length ?? 0) * (whole.length >> 1));
  const texts = parts.map(({ text }) => text);
  const words = alternatives
    ?.map((alternative) => texts.with(at, alternative).join(""))
    .filter(Boolean)
    .map(parseWord);
  return words?.every((word) => word !== undefined) ? words : undefined;
}

function parseWord(text: string): Word | undefined {
  const command = parse(`: ${text}`).commands[0]?.command;
  const word = command?.type === "Command" ? command.suffix[0] : undefined;
  return word?.type === "Word" && word.text === text ? word : undefined;
}

function matchFiles({ text, pattern, guesses, found }: RawField, state: ShellState, frame: Frame): Field[] {
  if (!isGlob(pattern)) return [{ text, guesses, found }];
  lookAt({ text }, state, frame);
  const dotfiles = state.variables.has(DOTFILES) || state.variables.has("GLOBIGNORE");
  const paths = expandGlob(pattern, state.cwd, frame.reader, dotfiles);
  return (paths.length > 0 ? paths : [text]).map((path) => ({ text: path, guesses, globbed: true }));
}

class Expansion {
  constructor(
    private readonly builder: FieldBuilder,
    private readonly state: ShellState,
    private readonly frame: Frame,
  ) {}

  word({ text, value, parts = [{ type: "Literal", text, value, pos: 0, end: 0 }] }: Expandable): void {
    const [first, ...rest] = parts;
    if (parts.some(({ type }) => type !== "SingleQuoted") && ZSH_EXPANSION.test(text))
      cannotApprove(this.frame, `\`${text}\`, which zsh reads differently`);
    const tilde = first?.type === "Literal" ? /^~[\w+.-]*(?=\/|$)/.exec(text)?.[0] : undefined;
    if (tilde && first?.type === "Literal") {
      this.builder.quoted({ text: this.tilde(tilde.slice(1)) + first.value.slice(tilde.length) });
    }
    for (const part of tilde ? rest : parts) this.part(part, false);
  }

  private tilde(user: string): string {
    const { home } = this.frame.reader.workspace;
    if (user === "" || user === "+") return lookUp(user ? "PWD" : "HOME", this.state, this.frame)[0]?.text ?? TEXT;
    return home.endsWith(`/${user}`) ? home : TEXT;
  }

  private part(part: WordPart, quoted: boolean): void {
    const { builder, state, frame } = this;
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
        return builder.quoted({ text: part.value });
      case "AnsiCQuoted":
        // Bash ends the string at a NUL.
        return builder.quoted({ text: part.value.split("\0", 1)[0] ?? "" });
      case "DoubleQuoted":
      case "LocaleString":
        if (part.parts.length === 0) builder.quoted({ text: "" });
        return part.parts.forEach((child) => this.part(child, true));
      case "SimpleExpansion": {
        const parameter = part.text.slice(1);
        return this.values(select(lookUp(parameter, state, frame), { parameter, index: undefined }), quoted);
      }
      case "ParameterExpansion":
        return this.values(
          expandParameter(part, state, frame, (operand) => expandText(operand, state, frame)),
          quoted,
        );
      case "CommandExpansion":
        if (!/^(?:\$\(|`)/.test(part.text)) mustAsk(frame, `\`${part.text}\` is read differently by different shells`);
        return this.values([readSubstitution(part, state, frame)], quoted);
      case "ProcessSubstitution":
        readSubstitution(part, state, frame);
        return builder.quoted({ text: PIPE });
      case "ArithmeticExpansion":
        if (setsVariables(part.text)) cannotApprove(frame, "an assignment inside an expansion");
        readArithmetic(part.text.slice(1), state, frame);
        return builder.quoted({ text: NUMBER });
      default:
        return this.pattern(part);
    }
  }

  private values(values: readonly Value[], quoted: boolean): void {
    for (const [at, value] of values.entries()) {
      this.frame.reader.spend((value.text.length >> (quoted ? 6 : 2)) + (value.guesses?.length ?? 0));
      if (at > 0) this.builder.split();
      if (quoted) this.builder.quoted(value);
      else this.builder.unquoted(value);
    }
  }

  private pattern(part: Extract<WordPart, { type: "Glob" | "ExtendedGlob" | "BraceExpansion" }>): void {
    if (part.type === "Glob" && !/[$`'"(]/.test(part.text)) return this.builder.glob(part.text);
    cannotApprove(this.frame, `\`${part.text}\``);
    for (const child of part.parts ?? []) expandText({ text: "", value: "", parts: [child] }, this.state, this.frame);
    if (part.type === "BraceExpansion") this.builder.quoted({ text: /^\{[\d.]+\}$/.test(part.text) ? NUMBER : WORDS });
    else this.builder.glob("*");
  }
}
const MOST_WORDS = 1000;

/**
 * The alternatives of one `{a,b}` or `{1..5}`, still as shell text. Undefined if there are too many, or if a
 * substitution inside could hide a comma.
 */
function braceAlternatives(braces: string): string[] | undefined {
  const body = braces.slice(1, -1);
  if (/\$[({[']|`|[<>]\(/.test(body)) return undefined;
  const alternatives = [""];
  let depth = 0;
  for (const [token] of body.matchAll(/'[^']*'|"(?:\\.|[^"\\])*"|\\.|./gs)) {
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (token === "," && depth === 0) alternatives.push("");
    else alternatives[alternatives.length - 1] += token;
  }
  if (alternatives.length === 1) return sequence(body);
  return alternatives.length > MOST_WORDS ? undefined : alternatives;
}

function sequence(body: string): string[] | undefined {
  const [, from, to] = /^(0|[1-9]\d*|[a-z])\.\.(0|[1-9]\d*|[a-z])$/.exec(body) ?? [];
  if (from === undefined || to === undefined || /\d/.test(from) !== /\d/.test(to)) return undefined;
  const numeric = /\d/.test(from);
  const [first = 0, last = 0] = [from, to].map((end) => (numeric ? Number(end) : end.charCodeAt(0)));
  const length = Math.abs(last - first) + 1;
  if (length > MOST_WORDS) return undefined;
  const codes = Array.from({ length }, (_, at) => first + at * Math.sign(last - first));
  return codes.map((code) => (numeric ? String(code) : String.fromCharCode(code)));
}
