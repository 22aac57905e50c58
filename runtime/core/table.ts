// A policy's rules as data, and the index that finds the few that can match.
import type { Activity } from "./action.js";
import type { PathSegment, Pattern } from "./pattern.js";
import { knownPart, type Text } from "./text.js";

/** Strictest first. */
export const EFFECTS = ["deny", "ask", "allow"] as const;
export type Effect = (typeof EFFECTS)[number];

export const MODES = ["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions", "auto"] as const;
export type Mode = (typeof MODES)[number];

export const SCOPES = ["project", "local", "user", "managed"] as const;
export type Scope = (typeof SCOPES)[number];

export type Source = "managed" | "flag" | "cli" | "local" | "project" | "user" | "session";

/** A rule as a decision reports it. */
export interface Rule {
  readonly effect: Effect;
  /** Its pattern as a settings file spells it, without the clauses. */
  readonly native: string;
  readonly source: Source;
  readonly file?: string;
  readonly line?: number;
  /** The author's `because`. */
  readonly reason?: string;
  /** Which of several settings files holds it: a `!path` rule cancels rules of its own file only. */
  readonly list?: number;
  /** What a single leading slash means, in native spelling, where that is not the project root. */
  readonly base?: string;
}

/** An `mcp` rule is a `tool` rule, since it matches the tool's name. */
export type Subject = "bash" | "powershell" | "read" | "edit" | "fetch" | "agent" | "skill" | "tool";

/** Some calls of one subject. */
export interface Selector {
  /** Absent for `all`. */
  readonly pattern?: Pattern | undefined;
  /** For a command: one word of each list is among its arguments. */
  readonly with?: readonly (readonly string[])[];
  /** For a command: it has just this many words and short options. */
  readonly size?: number;
}

/** The fields of `when` that look at one command of a line, and then those that look at the whole call. */
export const COMMAND_FIELDS = ["branch", "cwd", "path", "host", "option"] as const;
export const FIELDS = [...COMMAND_FIELDS, "mode", "target", "agent", "env", "input", "context"] as const;
export const OPERATORS = ["=", "!=", "<", "<=", ">", ">="] as const;

export interface Condition {
  readonly field: (typeof FIELDS)[number];
  /** The option or the variable, or the keys that lead to a nested value. */
  readonly name?: readonly string[];
  readonly operator: (typeof OPERATORS)[number];
  readonly patterns: readonly Pattern[];
  /** The bare number or boolean that the value is compared with. */
  readonly literal?: number | boolean;
}

/** Who took calls out of a used file's rule, where, why and for how long. */
export interface Waiver {
  readonly file: string;
  readonly line: number;
  readonly because: string;
  readonly by?: string;
  /** The last day on which it holds, as `2027-03-01`, in UTC. */
  readonly until?: string;
}

export interface Exception extends Selector {
  readonly waiver?: Waiver;
}

export interface TableRule extends Selector {
  readonly rule: Rule;
  readonly subject: Subject;
  readonly that?: readonly Activity[];
  readonly except?: readonly Exception[];
  readonly when?: readonly Condition[];
  /** It is in none of the target's own lists, so only the hook applies it. */
  readonly hookOnly?: true;
  /** It is some other file's, which the target applies. Here it only holds approvals back. */
  readonly vetoOnly?: true;
}

/** Finds rules by effect and subject, and then by a literal that a match has to start or end with. */
export class RuleIndex {
  private readonly buckets = new Map<string, Bucket>();

  constructor(readonly rules: readonly TableRule[]) {
    for (const [number, { rule, subject }] of rules.entries()) {
      const key = rule.effect + subject;
      const bucket = this.buckets.get(key) ?? { numbers: [] };
      this.buckets.set(key, bucket);
      bucket.numbers.push(number);
    }
  }

  has(effect: Effect, subject: Subject): boolean {
    return this.buckets.has(effect + subject);
  }

  /** In the policy's order, the rules that may match one of the texts, which for a path are its segments. */
  candidates(effect: Effect, subject: Subject, texts: readonly Text[]): TableRule[] {
    const bucket = this.buckets.get(effect + subject);
    if (!bucket) return [];
    const found: number[] = [];
    for (const affixes of (bucket.affixes ??= this.fileRules(bucket.numbers))) affixes.collect(texts, found);
    const numbers = found.length > 1 ? [...new Set(found)].sort((a, b) => a - b) : found;
    return numbers.map((number) => this.rules[number] as TableRule);
  }

  private fileRules(numbers: readonly number[]): Affixes[] {
    const [starts, ends] = [new Affixes(false), new Affixes(true)];
    for (const number of numbers) {
      const [start, end] = affixesOf(this.rules[number]?.pattern);
      if (end.length > start.length) ends.add(end, number);
      else starts.add(start, number);
    }
    return [starts, ends];
  }
}

interface Bucket {
  readonly numbers: number[];
  /** Filed when a call first needs them. */
  affixes?: Affixes[];
}

/** A lookup tries each length that an affix with the text's outermost character has, however many rules there are. */
class Affixes {
  private readonly rules = new Map<string, number[]>();
  private readonly lengths = new Map<string | undefined, Set<number>>();

  constructor(private readonly isEnd: boolean) {}

  add(affix: string, rule: number): void {
    if (!this.rules.get(affix)?.push(rule)) this.rules.set(affix, [rule]);
    const edge = affix.at(this.isEnd ? -1 : 0);
    this.lengths.set(edge, (this.lengths.get(edge) ?? new Set<number>()).add(affix.length));
  }

  collect(texts: readonly Text[], found: number[]): void {
    const take = (rules: readonly number[] | undefined) => rules?.forEach((rule) => found.push(rule));
    take(this.rules.get(""));
    for (const text of this.lengths.size > 0 ? texts : []) {
      const known = knownPart(text, this.isEnd);
      this.lengths.get(known.at(this.isEnd ? -1 : 0))?.forEach((length) => {
        if (length <= known.length) take(this.rules.get(this.isEnd ? known.slice(-length) : known.slice(0, length)));
      });
      // A hole may hold the rest of a longer affix.
      if (known === text) continue;
      this.rules.forEach((rules, it) => (this.isEnd ? it.endsWith(known) : it.startsWith(known)) && take(rules));
    }
  }
}

/** The literals that a match starts and ends with. Of a path, those of the segment that says most. */
function affixesOf(pattern: Pattern | undefined): readonly [start: string, end: string] {
  if (!pattern) return ["", ""];
  if (pattern.kind === "path") {
    const size = ([start, end]: readonly [string, string]) => Math.max(start.length, end.length);
    return pattern.segments.map(segmentAffixes).reduce((best, it) => (size(it) >= size(best) ? it : best), ["", ""]);
  }
  if (pattern.kind === "text") {
    const { literals, optionalTail } = pattern.glob;
    return [(optionalTail ? literals[0]?.replace(/ $/, "") : literals[0]) ?? "", literals.at(-1) ?? ""];
  }
  const literals = pattern.labels
    .map((label) => label.literals.join("*"))
    .join(".")
    .split("*");
  return [pattern.subdomains ? "" : (literals[0] ?? ""), literals.at(-1) ?? ""];
}

function segmentAffixes(segment: PathSegment): readonly [string, string] {
  const [first, last] = segment === "**" ? [] : [segment[0], segment.at(-1)];
  return [first?.kind === "text" ? first.text : "", last?.kind === "text" ? last.text : ""];
}
