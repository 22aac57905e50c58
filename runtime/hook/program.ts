import type { Rule } from "../call.js";
import type { Buckets, Table } from "../table/format.js";
import type { Wanted } from "./command/any-order.js";

export const HOOK_VERSION = 1;

/** What `enforce hook` adds to a table. */
export interface HookProgram {
  readonly version: typeof HOOK_VERSION;
  /** The hook logs what it would answer, and answers nothing. */
  readonly observe?: true;
  /** The log's file, as the policy spells it. */
  readonly log?: string;
  /** Commands that the policy declares to run the rest of their arguments. */
  readonly runners: readonly string[];
  /** Every deny and ask rule for Bash, and the rules of any subject that are left out of the native lists. */
  readonly rules: readonly HookRule[];
  /** Their patterns. No row is merged, since a clause may keep the rule that covers it from applying. */
  readonly buckets: Buckets;
  /** The patterns of their exceptions, but for Bash's, each filed under the effect of its rule. */
  readonly exceptions: Buckets;
}

export interface Condition {
  /** The name of an input field, or undefined for the subagent's name. */
  readonly input?: string | undefined;
  readonly negated: boolean;
  /** Globs; the condition holds if one matches, or with `negated` if none does. */
  readonly values: readonly string[];
}

export interface HookRule extends Wanted {
  /** Its `native` spells the pattern alone, without the clauses. */
  readonly rule: Rule;
  /** Exceptions to a Bash rule. */
  readonly except?: readonly string[];
  readonly when?: readonly Condition[];
  /** For a Bash pattern with a star before its end: the texts between the stars. Other rows say all by their tail. */
  readonly literals?: readonly string[];
}

/** The table as it would be without `observe`. */
export function asEnforced(table: Table): Table {
  return table.hook?.observe ? { ...table, hook: { ...table.hook, observe: undefined } } : table;
}
