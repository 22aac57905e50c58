import type { Effect, Input, Rule } from "../call.js";
import type { Buckets, Row } from "../table/format.js";
import { RowIndex } from "../table/row-index.js";
import { inputText } from "../tools/input.js";
import { hasHole } from "./line/holes.js";
import { couldMatch, fromLiterals, fromStars, matches } from "./line/wildcard.js";
import { narrowRows } from "./narrow.js";
import type { Condition, HookProgram, HookRule } from "./program.js";

/** A bucket and a text to look up in it. */
export type Key = readonly [bucket: string, text: string];

/** What `when` tests. */
export interface Circumstances {
  readonly input: Input;
  readonly agent: string | undefined;
}

/** The generated hook is done before an index of all the rows would pay for itself. */
const COLD_LOOKUPS = 200;

class Rows {
  private lookups = 0;
  private readonly indexes = new Map<string, RowIndex>();

  constructor(private readonly buckets: Buckets) {}

  under(effect: Effect, bucket: string): Readonly<Record<string, readonly Row[]>> | undefined {
    return Object.hasOwn(this.buckets, bucket) ? this.buckets[bucket]?.[effect] : undefined;
  }

  /** The numbers of the rules that match. */
  matching(effect: Effect, [bucket, text]: Key): number[] {
    const rows = this.under(effect, bucket);
    if (!rows) return [];
    const name = `${effect} ${bucket}`;
    const isCold = this.lookups++ < COLD_LOOKUPS;
    const index =
      this.indexes.get(name) ??
      new RowIndex(isCold ? narrowRows(rows, text) : rows, bucket === "Read" || bucket === "Edit");
    if (!isCold) this.indexes.set(name, index);
    return index.candidates(text).flatMap((candidate) => (candidate.matches(text) ? [candidate.rule] : []));
  }
}

/** Finds all the hook's rules that match, where the table's matcher finds the earliest. */
export class HookRules {
  private readonly patterns: Rows;
  private readonly exceptions: Rows;
  private written: readonly Rule[] | undefined;

  constructor(private readonly program: HookProgram) {
    this.patterns = new Rows(program.buckets);
    this.exceptions = new Rows(program.exceptions);
  }

  has(effect: Effect, bucket: string): boolean {
    return this.patterns.under(effect, bucket) !== undefined;
  }

  all(): readonly Rule[] {
    return (this.written ??= this.program.rules.map(({ rule }) => rule));
  }

  /** The rules that cover one of `keys`, earliest first. `aliases` are further keys, for exceptions alone. */
  matching(effect: Effect, keys: readonly Key[], now: Circumstances, aliases: readonly Key[] = []): HookRule[] {
    const numbers = keys.flatMap((key) => this.patterns.matching(effect, key));
    if (numbers.length === 0) return [];
    const excepted = new Set([...keys, ...aliases].flatMap((key) => this.exceptions.matching(effect, key)));
    return this.inForce(
      numbers.filter((number) => !excepted.has(number)),
      now,
    );
  }

  /** The Bash rules whose pattern some filling of the command's holes would match. */
  possible(effect: Effect, command: string, now: Circumstances): HookRule[] {
    if (!hasHole(command)) return [];
    const known = command.slice(0, command.search(/[\ufdd0-\ufdd2]/));
    const numbers = Object.entries(this.patterns.under(effect, "Bash") ?? {})
      .filter(([prefix]) => prefix.startsWith(known) || known.startsWith(prefix))
      .flatMap(([prefix, rows]) => rows.filter((row) => this.couldMatch(prefix, row, command)));
    return this.inForce(
      numbers.map(({ rule }) => rule),
      now,
    );
  }

  private couldMatch(prefix: string, { rule, tail }: Row, command: string): boolean {
    const byTail = {
      none: [[prefix]],
      words: [[prefix], [`${prefix} `, ""]],
      any: [[prefix, ""]],
      segments: [],
      entry: [],
    };
    const patterns = tail ? byTail[tail] : [this.program.rules[rule]?.literals ?? [prefix, ""]];
    return patterns.some((literals) => couldMatch(fromLiterals(literals), command));
  }

  private inForce(numbers: readonly number[], now: Circumstances): HookRule[] {
    return [...new Set(numbers)]
      .sort((a, b) => a - b)
      .flatMap((number) => this.program.rules[number] ?? [])
      .filter(({ when = [] }) => when.every((condition) => holds(condition, now)));
  }
}

/** A field that the call lacks equals nothing, so `!=` holds for it. */
function holds({ input: field, negated, values }: Condition, { input, agent }: Circumstances): boolean {
  const text = field === undefined ? agent : Object.hasOwn(input, field) ? inputText(input[field]) : undefined;
  return negated !== (text !== undefined && values.some((value) => matches(fromStars(value), text)));
}
