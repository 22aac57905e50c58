// Splits a command's words into subcommands, options and operands, as its spec says.
import type { Change, CommandSpec, Operand, Syntax } from "../../../std/commands/spec.js";
import { hasHole, type Option, TEXT, WORDS } from "../../core/index.js";
import type { Field } from "../context/fields.js";
import { findProgram, findSpec, type NamedSpec, optionsOf, type OptionSyntax, roleOf, takesRest } from "./specs.js";

export interface ParsedOption extends Option {
  readonly value?: Field | undefined;
  /** All its values, if it takes several or the rest of the words. */
  readonly values: readonly Field[];
  /** Undefined for an option that the spec does not list. */
  readonly syntax: OptionSyntax | undefined;
  /** The words that spell it. */
  readonly words: readonly Field[];
  /** How many subcommands come before it. */
  readonly depth: number;
  /** It belongs to a command with subcommands, whose meaning it leaves as it is. */
  readonly isGlobal: boolean;
  /** It follows an unlisted letter in one word, and so may be that letter's value. */
  readonly isDoubtful: boolean;
}

/** One way to read a command's arguments. */
export interface Arguments {
  /** The usual names of the program and of its subcommands, and the spec of each. */
  path: string[];
  specs: CommandSpec[];
  readonly options: ParsedOption[];
  readonly operands: Field[];
  /** The words that the last operand takes whole, such as a command and its own arguments. */
  rest: Field[];
  /** How many operands come before a `--`, if there is one. */
  dashes: number | undefined;
  /** Where the first word that is no option stands. */
  firstOperand: number;
  /** A word that is not known may be an option, or an unlisted option is not known to be harmless. */
  isOpen: boolean;
  /** The unlisted options that were followed by what could be their value. */
  guesses: number;
}

/** Every combination is tried for this many unlisted options, and then the reading in which all take values. */
const MOST_GUESSES = 3;

/** Every way to read the words, first the one in which no unlisted option takes a value. */
export function readArguments(program: NamedSpec, words: readonly Field[]): [Arguments, ...Arguments[]] {
  const read = (guess: (index: number) => boolean) => new ArgumentParser(program, words, guess).parse();
  const all: [Arguments, ...Arguments[]] = [read(() => false)];
  const most = () => Math.max(...all.map(({ guesses }) => guesses));
  for (let mask = 1; mask < 2 ** Math.min(MOST_GUESSES, most()); mask++) {
    all.push(read((index) => index < MOST_GUESSES && (mask & (1 << index)) !== 0));
  }
  if (most() > MOST_GUESSES) all.push(read(() => true));
  return all;
}

/** Whether some spec of a command has this syntax, which its subcommands inherit. */
export function hasSyntax({ specs }: Pick<Arguments, "specs">, syntax: Syntax): boolean {
  return specs.some((spec) => spec.syntax?.includes(syntax));
}

/** Whether the options that its specs do not list are known to be harmless. */
export function hasHarmlessOptions({ specs }: Pick<Arguments, "specs">): boolean {
  return specs.findLast(({ otherOptions }) => otherOptions)?.otherOptions === "harmless";
}

/** The operands that a command takes, less those that its options stand in for. */
export function slotsOf(spec: CommandSpec | undefined, changes: readonly (Change | undefined)[]): readonly Operand[] {
  return (spec?.operands ?? []).filter((slot) => !changes.some((change) => change?.omits === roleOf(slot)));
}

/** Options in their own right, which are never short for a longer one such as `--force-with-lease`. */
export const WHOLE_OPTIONS =
  /^--(?:force|all|delete|prune|no-verify|tags?|set|save|global|file|user|dry-run|output|ff)$/;

const GROUP: CommandSpec = { names: [] };

class ArgumentParser {
  private at = 1;
  private optionsEnded = false;
  /** The specs whose options are accepted here, innermost first. */
  private scopes: CommandSpec[] = [];
  private groups = 0;
  private readonly result: Arguments = {
    path: [],
    specs: [],
    options: [],
    operands: [],
    rest: [],
    dashes: undefined,
    firstOperand: Infinity,
    isOpen: false,
    guesses: 0,
  };

  constructor(
    program: NamedSpec,
    private readonly words: readonly Field[],
    private readonly guess: (index: number) => boolean,
  ) {
    this.enter(program);
  }

  parse(): Arguments {
    const { result, words } = this;
    if (hasSyntax(result, "bare-letters") && /^[a-z]+$/i.test(words[1]?.text ?? "")) this.bareLetters();
    for (let word; (word = words[this.at]) && !this.isDone(); this.at++) {
      if (word.text.includes(WORDS) && !this.optionsEnded && !hasSyntax(result, "none")) result.isOpen = true;
      if (word.text === "--" && result.dashes === undefined && result.rest.length === 0 && !hasSyntax(result, "none"))
        this.dashes();
      else if (this.isOption(word)) this.option(word);
      else this.operand(word);
    }
    result.firstOperand = Math.min(result.firstOperand, words.length);
    return result;
  }

  private get spec(): CommandSpec {
    return this.result.specs.at(-1) ?? GROUP;
  }

  /** npm goes on reading its own options after the name of a script, up to a `--`. */
  private isDone(): boolean {
    const { rest, path } = this.result;
    return rest.length > 0 && (path[0] !== "npm" || this.optionsEnded);
  }

  private enter({ name, spec }: NamedSpec): void {
    const { result } = this;
    if (spec.sameAs !== undefined) return this.enterOther(spec.sameAs.split(" "));
    this.scopes = [spec, ...this.scopes.filter(({ syntax }) => !syntax?.includes("before"))];
    result.path.push(name);
    result.specs.push(spec);
  }

  private enterOther([program = "", ...words]: readonly string[]): void {
    Object.assign(this.result, { path: [], specs: [] });
    this.scopes = [];
    this.enter(findProgram(program) ?? { name: program, spec: GROUP });
    for (const text of words) {
      if (text.startsWith("-")) this.record([text], this.find(text), [], []);
      else if (!this.subcommand(text)) this.place({ text }, () => [{ text }]);
    }
  }

  private isOption({ text }: Field): boolean {
    const { result } = this;
    if (this.optionsEnded || text === "--" || hasSyntax(result, "none")) return false;
    if (hasSyntax(result, "find") && /^[()!,]$/.test(text)) return true;
    if (text === "-") return this.find(text) !== undefined;
    // Some subcommands are spelled as options are: `brew --prefix`.
    if (result.operands.length === 0 && this.spec.subcommands?.some(({ names }) => names.includes(text))) return false;
    if (hasSyntax(result, "colons") && /^\/[a-z]+:/.test(text)) return true;
    if (hasSyntax(result, "assignments") && /^\w+=/.test(text)) return true;
    return text.startsWith("-") || (hasSyntax(result, "plus") && /^\+./.test(text));
  }

  private dashes(): void {
    const { result } = this;
    const slots = this.slots();
    const takesAll = takesRest(roleOf(slots.at(-1) ?? "text")) && slots.some((slot) => slot.endsWith("..."));
    this.optionsEnded = true;
    result.dashes = result.operands.length;
    if (takesAll) result.rest = this.words.slice(this.at + 1);
  }

  private slots(): readonly Operand[] {
    return slotsOf(
      this.spec,
      this.result.options.map(({ syntax }) => syntax),
    );
  }

  private operand(word: Field): void {
    const { result } = this;
    result.firstOperand = Math.min(result.firstOperand, this.at);
    if (result.rest.length > 0) {
      this.optionsEnded = word.text === "--";
      for (const it of this.optionsEnded ? this.words.slice(this.at) : [word]) result.rest.push(it);
    } else if (result.operands.length > 0 || !this.subcommand(word.text)) {
      const isWhole = result.path[0] !== "npm" || this.optionsEnded;
      this.place(word, () => (isWhole ? this.words.slice(this.at) : [word]));
    }
  }

  private place(word: Field, rest: () => Field[]): void {
    const { result } = this;
    const slots = this.slots();
    const startsRest = result.operands.length >= slots.length - 1 && !slots.some((slot) => slot.endsWith("..."));
    if (word.text.startsWith(TEXT) && !this.optionsEnded && !hasSyntax(result, "none")) result.isOpen = true;
    if (startsRest && takesRest(roleOf(slots.at(-1) ?? "text"))) result.rest = rest();
    else result.operands.push(word);
    if (!this.spec.syntax?.includes("before")) return;
    // After a subcommand that the spec does not know, the options are that subcommand's.
    if (this.spec.subcommands) this.scopes = [];
    else this.optionsEnded = true;
  }

  /** Enters the subcommand or the group that this word names, if it names one. */
  private subcommand(text: string): boolean {
    const { spec, result } = this;
    const grammar = spec.does && !spec.verbs ? undefined : result.specs.findLast(({ verbs }) => verbs);
    const found = findSpec(spec.subcommands, text) ?? findSpec(grammar?.verbs, text);
    const isGroup = !found && grammar && this.groups < (grammar.groups ?? 0) && /^[\w:.-]+$/.test(text);
    const implied =
      found || isGroup || hasHole(text) ? undefined : findSpec(spec.subcommands, spec.defaultSubcommand ?? "");
    if (found ?? implied) this.enter(found ?? implied ?? { name: text, spec: GROUP });
    else if (isGroup) this.enter({ name: text, spec: GROUP });
    if (grammar && (isGroup || (found && !found.spec.does))) this.groups++;
    return Boolean(found ?? isGroup);
  }

  private option(word: Field): void {
    const { text } = word;
    const singleDash = hasSyntax(this.result, "single-dash") || hasSyntax(this.result, "find");
    if (hasSyntax(this.result, "numbers") && /^-[\d\ufdd2]+$/.test(text)) return this.record([text], PLAIN, [], [word]);
    if (text.startsWith("+") && !this.find(text))
      return this.record([text], this.spec.subcommands && !text.includes("/") ? PLAIN : undefined, [], [word]);
    const equals = text.search(hasSyntax(this.result, "colons") ? /[=:]/ : /=/);
    const name = (equals < 0 ? text : text.slice(0, equals)).replace(/^\//, "-");
    if (/^-[^-]/.test(text) && !singleDash && !(name.length > 2 && this.find(name))) return this.cluster(word);
    const other = singleDash && text.startsWith("-") ? [name.startsWith("--") ? name.slice(1) : `-${name}`] : [];
    this.add([name, ...other], word, equals < 0 ? undefined : tail(word, equals + 1));
  }

  private cluster(word: Field): void {
    const { text } = word;
    let isDoubtful = false;
    for (let index = 1; index < text.length; index++) {
      const name = `-${text[index]}`;
      const syntax = this.find(name);
      const isLast = index === text.length - 1;
      if (isLast || syntax?.value !== undefined || !/[a-z\d]/i.test(text.charAt(index + 1))) {
        const from = index + (text[index + 1] === "=" ? 2 : 1);
        return this.add([name], word, isLast ? undefined : tail(word, from), isDoubtful);
      }
      this.record([name], syntax, [], [word], isDoubtful);
      isDoubtful ||= !syntax;
    }
  }

  /** In `tar czf a.tgz`, each letter that needs a value takes the next word. */
  private bareLetters(): void {
    const word = this.words[1] ?? { text: "" };
    for (const letter of word.text) this.add([`-${letter}`], word, undefined);
    this.at++;
  }

  private add(names: readonly string[], word: Field, attached: Field | undefined, isDoubtful = false): void {
    const syntax = names.map((name) => this.find(name)).find(Boolean);
    const roles = [syntax?.value ?? []].flat();
    const wanted = this.valueCount(names[0] ?? "", syntax, attached);
    const next = this.words.slice(
      this.at + 1,
      this.at + 1 + (takesRest(roles[0]) ? this.lengthOfRest() : Math.max(0, wanted - (attached ? 1 : 0))),
    );
    this.at += next.length;
    const values = [...(attached ? [attached] : []), ...next];
    // `-v"$X"` may hold more options.
    const isOpen =
      values.some(({ text }) => text.includes(WORDS)) || (roles.length === 0 && /^-\w*[\ufdd0-\ufdd3]/.test(word.text));
    if (isOpen && !takesRest(roles[0])) this.result.isOpen = true;
    this.record(names, syntax, values, [word, ...next], isDoubtful);
    if (takesRest(roles[0]) && /^[;+]$/.test(this.words[this.at + 1]?.text ?? "")) this.at++;
  }

  private valueCount(name: string, syntax: OptionSyntax | undefined, attached: Field | undefined): number {
    if (!syntax) return !attached && this.guessesValue(name) ? 1 : 0;
    // An empty word is how BSD programs are given no value, as in `sed -i ''`.
    if (syntax.optional) return this.words[this.at + 1]?.text === "" ? 1 : 0;
    if (!syntax.list || attached) return [syntax.value ?? []].flat().length;
    const end = this.words.findIndex(({ text }, at) => at > this.at && text.startsWith("-"));
    return (end < 0 ? this.words.length : end) - this.at - 1;
  }

  /** `find` and `fd` end a command with `;`, or with `+` after `{}`. */
  private lengthOfRest(): number {
    const rest = this.words.slice(this.at + 1);
    const ends = this.result.specs.some(({ feeds }) => feeds === "files") || hasSyntax(this.result, "find");
    const end = rest.findIndex(({ text }, at) => text === ";" || (text === "+" && rest[at - 1]?.text === "{}"));
    return ends && end >= 0 ? end : rest.length;
  }

  private record(
    given: readonly string[],
    syntax: OptionSyntax | undefined,
    values: readonly Field[],
    words: readonly Field[],
    isDoubtful = false,
  ): void {
    const { result } = this;
    const owner = syntax ? this.scopes.find((spec) => optionsOf(spec).has(syntax.names[0] ?? "")) : this.scopes[0];
    const isParent = owner?.subcommands !== undefined || owner?.verbs !== undefined;
    const isGlobal = isParent && (syntax !== undefined || given[0]?.startsWith("--no-") === true);
    if (!syntax && (!hasHarmlessOptions(result) || hasHole(given[0] ?? ""))) result.isOpen = true;
    const names = [...new Set([...given, ...(syntax?.names ?? [])])];
    result.options.push({
      names,
      value: values[0],
      values,
      syntax,
      words,
      depth: result.specs.length - 1,
      isGlobal,
      isDoubtful,
    });
  }

  private guessesValue(name: string): boolean {
    const next = this.words[this.at + 1];
    if (!next || next.text.startsWith("-") || name.startsWith("--no-")) return false;
    return this.guess(this.result.guesses++);
  }

  private find(name: string): OptionSyntax | undefined {
    const exact = (text: string) => this.scopes.map((spec) => optionsOf(spec).get(text)).find(Boolean);
    const found = exact(name);
    if (found) return found;
    if (hasSyntax(this.result, "find") && !name.startsWith("-")) return PLAIN;
    if (name.startsWith("--no-") && exact(`--${name.slice("--no-".length)}`)?.isPlain) return PLAIN;
    if (!hasSyntax(this.result, "abbreviates") || !/^--./.test(name) || WHOLE_OPTIONS.test(name)) return undefined;
    // Where several options start so, the program refuses it. One that matters is the safer guess.
    const longer = this.scopes.flatMap((spec) => [...optionsOf(spec)].filter(([whole]) => whole.startsWith(name)));
    const [first] = [...longer.filter(([, it]) => !it.isPlain), ...longer];
    return first && (name.length > 3 || !first[1].isPlain) ? first[1] : undefined;
  }
}

const PLAIN: OptionSyntax = { names: [], isPlain: true };

function tail({ text, guesses, written }: Field, from: number): Field {
  return {
    text: text.slice(from),
    guesses: guesses?.map((guess) => guess.slice(from)),
    written: hasHole(text) ? written : undefined,
  };
}
