import type { LetStatement, Name, StringLiteral, StringPart, Value } from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import { type Location, startOfFile } from "../diagnostics/diagnostic.js";
import { overLimit, replaceWith, type Reporter } from "../diagnostics/reporter.js";
import { LIMITS } from "../limits.js";
import type { Budget } from "./budget.js";
import { filesFrom, type PolicyFile } from "./load.js";
import { escapesFor, findUnsafeUse, type Params, type ParamUse, readParam, type TextKind } from "./params.js";
import type { Located } from "./policy.js";
import { problems } from "./problems.js";
import { type ChoiceSpace, spacesOf } from "./spaces.js";

export interface Expanded extends Located<string> {
  /** The location is a string that stands for this text alone, so a fix can replace it. */
  readonly isWhole: boolean;
  readonly spaces: readonly ChoiceSpace[];
  readonly hasParam?: true;
}

interface Text extends Pick<Expanded, "value" | "spaces"> {
  readonly params?: readonly ParamUse[];
}

interface Definition {
  /** Undefined for a param, which every file sees. */
  readonly file: PolicyFile | undefined;
  readonly location: Location;
  readonly values: readonly Text[];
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

  defineParams(params: Params, entry: PolicyFile): void {
    const location = startOfFile(entry.file);
    for (const [name, given] of Object.entries(params)) {
      const uses = readParam(name, given);
      if (!Array.isArray(uses)) this.reporter.report(uses, location);
      const values = Array.isArray(uses) ? uses.map((use) => ({ value: use.text, spaces: [], params: [use] })) : [];
      this.definitions.set(name, { file: undefined, location, values });
    }
  }

  define({ name, value }: LetStatement, file: PolicyFile): void {
    const location = file.source.locate(name);
    const values = this.substitute(value, file);
    const first = this.definitions.get(name.text);
    if (first && !first.file) this.reporter.report(problems.nameOfParam(name.text), location);
    else if (first) this.reporter.report(problems.duplicateName(name.text, first.location), location);
    else this.definitions.set(name.text, { file, location, values });
  }

  isDefined(name: string, file: PolicyFile): boolean {
    const definition = this.definitions.get(name);
    return definition !== undefined && this.isVisible(definition, file);
  }

  /** `kind` says how the strings will be read, so that a param's value stays text in them. */
  expand(value: Value, file: PolicyFile, kind: TextKind = "name"): Expanded[] {
    return this.substitute(value, file).flatMap(({ params = [], ...rest }) => {
      const text: Expanded = params.length > 0 ? { ...rest, hasParam: true } : rest;
      const [unsafe] = params.flatMap((use) => findUnsafeUse(use, text.value, kind) ?? []);
      if (!unsafe) return params.flatMap((use) => escapesFor(use, kind)).reduceRight(withBackslash, text);
      this.reporter.report(unsafe, text.location);
      return [];
    });
  }

  private substitute(value: Value, file: PolicyFile): (Expanded & Text)[] {
    const expanded: (Expanded & Text)[] = [];
    for (const item of value.kind === "list" ? value.items : [value]) {
      const location = file.source.locate(item);
      const texts = item.kind === "name" ? this.lookUp(item, file, false) : this.expandString(item, file, location);
      const isWhole = item.kind === "string" && item.parts.every((part) => part.kind === "text");
      this.spend(expanded.length + texts.length, texts, location);
      for (const text of texts) expanded.push({ ...text, location, isWhole });
    }
    return expanded;
  }

  private expandString({ parts }: StringLiteral, file: PolicyFile, location: Location): readonly Text[] {
    let texts: readonly Text[] = [{ value: "", spaces: [] }];
    for (const part of parts) {
      const options = this.options(part, file);
      this.spend(texts.length * options.length, [], location);
      texts = texts.flatMap((start) => options.map((option) => concatenate(start, option)));
      if (parts.length > 1) this.spend(0, texts, location);
    }
    return texts;
  }

  private options(part: StringPart, file: PolicyFile): readonly Text[] {
    return part.kind === "text"
      ? [{ value: part.text, spaces: [] }]
      : part.kind === "choice"
        ? part.options.map((value) => ({ value, spaces: spacesOf(value, part.options) }))
        : this.lookUp(part.name, file, true);
  }

  private lookUp(name: Name, file: PolicyFile, inString: boolean): readonly Text[] {
    const definition = this.definitions.get(name.text);
    if (definition && this.isVisible(definition, file)) return definition.values;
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
    return [...this.definitions].filter(([, definition]) => this.isVisible(definition, file)).map(([name]) => name);
  }

  private isVisible(definition: Definition, file: PolicyFile): boolean {
    return definition.file === undefined || this.filesReachableFrom(file).has(definition.file);
  }

  private filesReachableFrom(file: PolicyFile): Set<PolicyFile> {
    const files = this.reachable.get(file) ?? filesFrom(file);
    this.reachable.set(file, files);
    return files;
  }

  private spend(count: number, texts: readonly Text[], location: Location): void {
    if (count > LIMITS.rules) throw overLimit("this expands to too many strings", LIMITS.rules, TOO_MUCH, location);
    for (const { value } of texts) {
      const { length } = value;
      if (length > LIMITS.patternLength) {
        throw overLimit("this string has too many characters", LIMITS.patternLength, "shorten it with a `*`", location);
      }
      this.budget.spend("expandedLength", length + 1, location);
    }
  }
}

/** More spaces than a message needs would only take memory. */
const MOST_SPACES = 8;

function concatenate(start: Text, end: Text): Text {
  const value = start.value + end.value;
  const later = end.params?.map((use) => ({ ...use, start: use.start + start.value.length }));
  const params = later ? [...(start.params ?? []), ...later] : start.params;
  if (end.spaces.length === 0 || start.spaces.length >= MOST_SPACES) return { value, spaces: start.spaces, params };
  const moved = end.spaces.slice(0, MOST_SPACES).map((space) => ({ ...space, at: space.at + start.value.length }));
  return { value, spaces: [...start.spaces, ...moved], params };
}

function withBackslash(text: Expanded, at: number): Expanded {
  const spaces = text.spaces.map((space) => (space.at < at ? space : { ...space, at: space.at + 1 }));
  return { ...text, value: `${text.value.slice(0, at)}\\${text.value.slice(at)}`, spaces };
}
