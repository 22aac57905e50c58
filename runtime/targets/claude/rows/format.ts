// The part of a table that holds Claude Code's own rules: bucketed by tool, each with its regex.
import type { Effect, Rule } from "../../../core/index.js";
import type { CommandForm } from "../matcher.js";
import type { Gap, Tail } from "./shortcut.js";

export function inputBucket(tool: string, field: string): string {
  return `${tool}:${field}`;
}

/** The bucket of rules for whole tools, which are matched against the tool's name. */
export const WHOLE_TOOLS = "*";

/** Up to this many rows under one prefix, trying each is quicker than searching the text for needles. */
export const MAX_SCANNED_ROWS = 4;

export interface Row {
  /** An index into the table's `rules`, which holds the native text and the origin. */
  readonly rule: number;
  /** For a path it has no ending, since it is tried on the path's parents too. */
  readonly regex: string;
  /** Text that every match contains. It tells apart rows that share a prefix. */
  readonly needle?: string;
  /** Set where the prefix and this say all that the regex does, which then need not be built. */
  readonly tail?: Tail;
  /** Likewise, where the pattern is the prefix, a gap, the needle and a tail. */
  readonly around?: readonly [Gap, Tail];
  readonly form?: CommandForm;
  /** An allow rule that `auto` mode drops. */
  readonly broad?: true;
  /** For a relative path rule in a list that has negations: which list. */
  readonly list?: number;
  readonly negated?: true;
}

/** Rows by the literal text that every match starts with. */
export type RowsByPrefix = Readonly<Record<string, readonly Row[]>>;
export type Bucket = Readonly<Partial<Record<Effect, RowsByPrefix>>>;
/** Keyed by tool name, by `Tool:field` for input rules, and by `WHOLE_TOOLS`. */
export type Buckets = Readonly<Record<string, Bucket>>;

export interface NativeRules {
  /** Every native rule, in the order of export. Rows are fewer, since redundant ones are merged. */
  readonly rules: readonly Rule[];
  readonly buckets: Buckets;
}
