import { parse, type Word, type WordPart } from "unbash";
import { braceAlternatives } from "./braces.js";
import { readArithmetic, setsVariables } from "./evaluation.js";
import { type Draft, type Field, FieldBuilder, PIPE } from "./field.js";
import { expandGlob, isGlob } from "./glob.js";
import { hasHole, NUMBER, TEXT, WORDS } from "./holes.js";
import { expandParameter, select } from "./parameter.js";
import { doubt, obstacle, type Place, touch } from "./reading.js";
import { readSubstitution } from "./substitution.js";
import { DOTFILES, lookUp } from "./variables.js";
import type { Value, World } from "./world.js";

type Expandable = Pick<Word, "text" | "value" | "parts">;

/** A subscript, a modifier such as `$x:h`, or a flag such as `$~x`. The client may run a line in either shell. */
const ZSH_EXPANSION = /(?<!\\)\$(?:[a-zA-Z_]\w*(?:\[|:[aAcefFghlPqQrsStuwW&])|[~=^+]+[\w{])/;

/** The arguments that a word becomes, after braces, tildes, variables, splitting and globs. */
export function expandWord(word: Word, world: World, place: Place): Field[] {
  place.reader.spend(1);
  if (!word.parts && !/^~|\$/.test(word.text)) return [{ text: word.value, source: word.text }];
  const alternatives = withoutBraces(word, place);
  if (alternatives) return alternatives.flatMap((next) => expandWord(next, world, { ...place, detached: true }));
  const builder = new FieldBuilder(world.variables.get("IFS")?.[0]?.text ?? " \t\n");
  new Expansion(builder, world, place).word(word);
  const fields = builder.finish().flatMap((draft) => matchFiles(draft, world, place));
  if (/[$`]|[<>]\(/.test(word.text) && !word.parts?.every(({ type }) => type === "SingleQuoted")) return fields;
  return fields.map((field, at) => (hasHole(field.text) ? field : { ...field, source: at === 0 ? word.text : "" }));
}

/** The text of a word where the shell neither splits nor globs: an assignment's value, a here-document. */
export function expandText(word: Expandable, world: World, place: Place): Value {
  const builder = new FieldBuilder(undefined);
  new Expansion(builder, world, place).word(word);
  const drafts = builder.finish();
  const text = drafts.map((draft) => draft.text).join(" ");
  place.reader.spend(text.length >> 6);
  return { text: text.replaceAll(WORDS, TEXT), guesses: drafts[0]?.guesses };
}

/** Expands a word's first braces. Bash does so on the text, before anything else. */
function withoutBraces({ parts = [], text: whole }: Word, { reader }: Place): Word[] | undefined {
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

function matchFiles({ text, pattern, guesses }: Draft, world: World, place: Place): Field[] {
  if (!isGlob(pattern)) return [{ text, guesses }];
  touch(place, world, { text }, "look");
  const dotfiles = world.variables.has(DOTFILES) || world.variables.has("GLOBIGNORE");
  const paths = expandGlob(pattern, world.cwd, place.reader, dotfiles);
  return (paths.length > 0 ? paths : [text]).map((path) => ({ text: path, guesses, globbed: true }));
}

class Expansion {
  constructor(
    private readonly builder: FieldBuilder,
    private readonly world: World,
    private readonly place: Place,
  ) {}

  word({ text, value, parts = [{ type: "Literal", text, value, pos: 0, end: 0 }] }: Expandable): void {
    const [first, ...rest] = parts;
    if (parts.some(({ type }) => type !== "SingleQuoted") && ZSH_EXPANSION.test(text))
      obstacle(this.place, `\`${text}\`, which zsh reads differently`);
    const tilde = first?.type === "Literal" ? /^~[\w+.-]*(?=\/|$)/.exec(text)?.[0] : undefined;
    if (tilde && first?.type === "Literal") {
      this.builder.quoted({ text: this.tilde(tilde.slice(1)) + first.value.slice(tilde.length) });
    }
    for (const part of tilde ? rest : parts) this.part(part, false);
  }

  private tilde(user: string): string {
    const { home } = this.place.reader.workspace;
    if (user === "" || user === "+") return lookUp(user ? "PWD" : "HOME", this.world, this.place)[0]?.text ?? TEXT;
    return home.endsWith(`/${user}`) ? home : TEXT;
  }

  private part(part: WordPart, quoted: boolean): void {
    const { builder, world, place } = this;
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
        return this.values(select(lookUp(parameter, world, place), { parameter, index: undefined }), quoted);
      }
      case "ParameterExpansion":
        return this.values(
          expandParameter(part, world, place, (operand) => expandText(operand, world, place)),
          quoted,
        );
      case "CommandExpansion":
        if (!/^(?:\$\(|`)/.test(part.text)) doubt(place, `\`${part.text}\` is read differently by different shells`);
        return this.values([readSubstitution(part, world, place)], quoted);
      case "ProcessSubstitution":
        readSubstitution(part, world, place);
        return builder.quoted({ text: PIPE });
      case "ArithmeticExpansion":
        if (setsVariables(part.text)) obstacle(place, "an assignment inside an expansion");
        readArithmetic(part.text.slice(1), world, place);
        return builder.quoted({ text: NUMBER });
      default:
        return this.pattern(part);
    }
  }

  private values(values: readonly Value[], quoted: boolean): void {
    for (const [at, value] of values.entries()) {
      this.place.reader.spend((value.text.length >> (quoted ? 6 : 2)) + (value.guesses?.length ?? 0));
      if (at > 0) this.builder.split();
      if (quoted) this.builder.quoted(value);
      else this.builder.unquoted(value);
    }
  }

  private pattern(part: Extract<WordPart, { type: "Glob" | "ExtendedGlob" | "BraceExpansion" }>): void {
    if (part.type === "Glob" && !/[$`'"(]/.test(part.text)) return this.builder.glob(part.text);
    obstacle(this.place, `\`${part.text}\``);
    for (const child of part.parts ?? []) expandText({ text: "", value: "", parts: [child] }, this.world, this.place);
    if (part.type === "BraceExpansion") this.builder.quoted({ text: /^\{[\d.]+\}$/.test(part.text) ? NUMBER : WORDS });
    else this.builder.glob("*");
  }
}
