import type { LetStatement, Name, StringLiteral, StringPart, Value } from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import type { Location } from "../diagnostics/diagnostic.js";
import { overLimit, replaceWith, type Reporter } from "../diagnostics/reporter.js";
import { LIMITS } from "../limits.js";
import type { Located } from "../policy.js";
import type { Budget } from "./budget.js";
import { filesFrom, type PolicyFile } from "./load.js";
import { problems } from "./problems.js";

export interface Expanded extends Located<string> {
  /** The location is a string that stands for this text alone, so a fix can replace it. */
  readonly isWhole: boolean;
}

interface Definition {
  readonly file: PolicyFile;
  readonly location: Location;
  readonly values: readonly string[];
}

const TOO_MUCH = "lists and braces multiply; use a `*`, or fewer of them";
/** Guessing compares with every name, so a file full of mistakes gets guesses for the first few only. */
const MOST_GUESSES = 20;

/** Turns values into the strings that they stand for, and keeps the `let` names. */
export class Expander {
  private readonly definitions = new Map<string, Definition>();
  private readonly reachable = new Map<PolicyFile, Set<PolicyFile>>();
  private guesses = 0;

  constructor(
    private readonly reporter: Reporter,
    private readonly budget: Budget,
  ) {}

  define({ name, value }: LetStatement, file: PolicyFile): void {
    const location = file.source.locate(name);
    const values = this.expand(value, file).map((it) => it.value);
    const first = this.definitions.get(name.text);
    if (first) this.reporter.report(problems.duplicateName(name.text, first.location), location);
    else this.definitions.set(name.text, { file, location, values });
  }

  expand(value: Value, file: PolicyFile): Expanded[] {
    const expanded: Expanded[] = [];
    for (const item of value.kind === "list" ? value.items : [value]) {
      const location = file.source.locate(item);
      const texts = item.kind === "name" ? this.lookUp(item, file, false) : this.expandString(item, file, location);
      const isWhole = item.kind === "string" && item.parts.every((part) => part.kind === "text");
      this.spend(expanded.length + texts.length, texts, location);
      for (const text of texts) expanded.push({ value: text, location, isWhole });
    }
    return expanded;
  }

  private expandString({ parts }: StringLiteral, file: PolicyFile, location: Location): readonly string[] {
    let texts: readonly string[] = [""];
    for (const part of parts) {
      const options = this.options(part, file);
      this.spend(texts.length * options.length, [], location);
      texts = texts.flatMap((start) => options.map((option) => start + option));
      if (parts.length > 1) this.spend(0, texts, location);
    }
    return texts;
  }

  private options(part: StringPart, file: PolicyFile): readonly string[] {
    return part.kind === "text"
      ? [part.text]
      : part.kind === "choice"
        ? part.options
        : this.lookUp(part.name, file, true);
  }

  private lookUp(name: Name, file: PolicyFile, inString: boolean): readonly string[] {
    const definition = this.definitions.get(name.text);
    if (definition && this.filesReachableFrom(file).has(definition.file)) return definition.values;
    this.reportUnknown(name, file, inString);
    return [];
  }

  private reportUnknown(name: Name, file: PolicyFile, inString: boolean): void {
    const location = file.source.locate(name);
    const hasTime = this.guesses++ < MOST_GUESSES;
    if (hasTime && file.tree.statements.some((it) => it.kind === "let" && it.name.text === name.text)) {
      return this.reporter.report(problems.nameUsedEarly(name.text), location);
    }
    const guess = hasTime ? suggest(name.text, this.namesVisibleIn(file)) : undefined;
    const problem = (inString ? problems.unknownNameInString : problems.unknownName)(name.text, guess);
    this.reporter.report(problem, location, guess ? replaceWith(guess, location) : undefined);
  }

  private namesVisibleIn(file: PolicyFile): string[] {
    const files = this.filesReachableFrom(file);
    return [...this.definitions].filter(([, definition]) => files.has(definition.file)).map(([name]) => name);
  }

  private filesReachableFrom(file: PolicyFile): Set<PolicyFile> {
    const files = this.reachable.get(file) ?? filesFrom(file);
    this.reachable.set(file, files);
    return files;
  }

  private spend(count: number, texts: readonly string[], location: Location): void {
    if (count > LIMITS.rules) throw overLimit("this expands to too many strings", LIMITS.rules, TOO_MUCH, location);
    for (const { length } of texts) {
      if (length > LIMITS.patternLength) {
        throw overLimit("this string has too many characters", LIMITS.patternLength, "shorten it with a `*`", location);
      }
      this.budget.spend("expandedLength", length + 1, location);
    }
  }
}
