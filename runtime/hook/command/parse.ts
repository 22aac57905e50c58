import { optionsOf, type OptionSyntax, programFor } from "../knowledge/index.js";
import type { Program } from "../knowledge/program.js";
import { WHOLE_OPTIONS } from "../knowledge/spellings.js";
import type { Field } from "../line/field.js";
import { words as listed } from "../../shell/commands/words.js";

export interface Option {
  /** As written first, then its other spellings. */
  readonly names: readonly string[];
  readonly value?: Field | undefined;
  /** What the value is, from the tables. */
  readonly role?: string | undefined;
  /** Where it is among the command's words. */
  readonly at: number;
  readonly known: boolean;
  /** It is known to leave the meaning of a subcommand as it is. */
  readonly global: boolean;
}

/** One way to read a command's arguments. */
export interface Parse {
  /** The name and the subcommands that the tables know. */
  key: string;
  /** What is known of the last of those. */
  program: Program;
  abbreviates: boolean;
  readonly options: Option[];
  /** The words after `key` that are neither options nor their values. */
  readonly operands: Field[];
  /** Where the first word that is not an option stands. */
  firstOperand: number | undefined;
  /** For a runner, the command that it runs. */
  command: readonly Field[];
  /** How many unlisted options were followed by what could be their value. */
  guesses: number;
}

/** Whether the unlisted option with this number is read as taking a value. */
type Guess = (index: number) => boolean;

const UNKNOWN_PROGRAM: Program = {};
const DECLARED_RUNNER: Program = { runs: 0 };

export function parseArguments(name: string, words: readonly Field[], runners: readonly string[], guess: Guess): Parse {
  return new ArgumentParser(words, runners, guess).parse(name);
}

class ArgumentParser {
  private at = 1;
  private optionsEnded = false;
  /** The programs whose options are accepted here, innermost first. */
  private scopes: Program[] = [];
  private readonly result: Parse = {
    key: "",
    program: UNKNOWN_PROGRAM,
    abbreviates: false,
    options: [],
    operands: [],
    firstOperand: undefined,
    command: [],
    guesses: 0,
  };

  constructor(
    private readonly words: readonly Field[],
    private readonly runners: readonly string[],
    private readonly guess: Guess,
  ) {}

  parse(name: string): Parse {
    this.enter(name, this.find(name) ?? UNKNOWN_PROGRAM);
    for (let word; (word = this.words[this.at]); this.at++) {
      if (word.text === "--" && !this.optionsEnded) this.optionsEnded = true;
      else if (!this.optionsEnded && /^-./s.test(word.text)) this.option(word);
      else if (!this.operand(word)) break;
    }
    return this.result;
  }

  private find(key: string): Program | undefined {
    const known = programFor(key);
    if (this.runners.includes(key)) return known?.runs === undefined ? { ...known, ...DECLARED_RUNNER } : known;
    return known ?? (this.runners.some((runner) => runner.startsWith(`${key} `)) ? UNKNOWN_PROGRAM : undefined);
  }

  private enter(key: string, program: Program): void {
    this.scopes = [program, ...this.scopes.filter(({ leading }) => !leading)];
    Object.assign(this.result, { key, program, abbreviates: this.result.abbreviates || program.abbreviates === true });
  }

  /** False once the rest of the words are another command. */
  private operand(word: Field): boolean {
    const { result } = this;
    // Options in disguise.
    if (/^(?:cargo \+|(?:su|env) -$)/.test(`${result.key} ${word.text}`)) return true;
    result.firstOperand ??= this.at;
    const key = `${result.key} ${word.text}`;
    const subcommand = result.operands.length === 0 ? this.find(key) : undefined;
    if (subcommand) this.enter(key, subcommand);
    else if (result.operands.length === result.program.runs && !listed(result.program.unless).includes(word.text)) {
      result.command = this.words.slice(this.at);
      return false;
    } else {
      if (result.operands.length === 0 && result.program.leading) this.scopes = [];
      result.operands.push(word);
      // Even an option after an image is the container's.
      if (result.program.image) result.command = this.words.slice(this.at + 1);
    }
    return result.command.length === 0;
  }

  private option(word: Field): void {
    const { text } = word;
    const singleDash = this.scopes.some((program) => program.singleDash);
    if (!text.startsWith("--") && !singleDash) return this.cluster(word);
    const equals = text.indexOf("=");
    const name = equals < 0 ? text : text.slice(0, equals);
    const other = singleDash ? [name.startsWith("--") ? name.slice(1) : `-${name}`] : [];
    this.add([name, ...other], equals < 0 ? undefined : rest(word, equals + 1));
  }

  private cluster(word: Field): void {
    const { text } = word;
    for (let index = 1; index < text.length; index++) {
      const name = `-${text[index]}`;
      const isLast = index === text.length - 1;
      const takesRest = this.syntax(name)?.value !== undefined || !/[a-z\d]/i.test(text.charAt(index + 1));
      if (isLast || takesRest) return this.add([name], isLast ? undefined : rest(word, index + 1));
      this.record([name], this.syntax(name), this.at, undefined);
    }
  }

  private add(spellings: readonly string[], attached: Field | undefined): void {
    const syntax = spellings.map((name) => this.syntax(name)).find(Boolean);
    const { at } = this;
    const needsValue = syntax?.value !== undefined && syntax.value !== "attached";
    const takesNext = !attached && (syntax ? needsValue : this.guessesValue(spellings[0] ?? ""));
    this.record(spellings, syntax, at, takesNext ? this.words[++this.at] : attached);
  }

  private record(
    spellings: readonly string[],
    syntax: OptionSyntax | undefined,
    at: number,
    value: Field | undefined,
  ): void {
    const names = [...spellings, ...(syntax?.names ?? [])];
    const isNegation = names[0]?.startsWith("--no-") === true && this.scopes[0]?.subcommands === true;
    const global = syntax?.global ?? isNegation;
    this.result.options.push({ names, value, role: syntax?.value, at, known: syntax !== undefined, global });
  }

  private guessesValue(name: string): boolean {
    const next = this.words[this.at + 1];
    if (!next || next.text.startsWith("-") || name.startsWith("--no-")) return false;
    return this.guess(this.result.guesses++);
  }

  private syntax(name: string): OptionSyntax | undefined {
    for (const program of this.scopes) {
      const options = optionsOf(program);
      const syntax = options.get(name) ?? (this.result.abbreviates ? abbreviated(name, options) : undefined);
      if (syntax) return syntax;
    }
    return undefined;
  }
}

/** The switch that `name` is the start of, if there is just one. */
function abbreviated(name: string, options: ReadonlyMap<string, OptionSyntax>): OptionSyntax | undefined {
  if (!/^--../.test(name) || WHOLE_OPTIONS.test(name)) return undefined;
  const [first, second] = [...options].filter(([whole]) => whole.startsWith(name));
  return second || first?.[1].value !== undefined ? undefined : first?.[1];
}

function rest({ text, guesses }: Field, from: number): Field {
  return { text: text.slice(from), guesses: guesses?.map((guess) => guess.slice(from)) };
}
