import type { Scope, TableRule } from "../core/index.js";
import type { NativeRules } from "../targets/claude/rows/format.js";
import type { Settings } from "../targets/claude/settings.js";
import type { TargetName } from "../targets/names.js";

export const TABLE_FORMAT = "permc-table";
export const TABLE_VERSION = 2;

/** What `enforce hook` adds to a table. */
export interface HookProgram {
  /** The hook logs what it would answer, and answers nothing. */
  readonly observe?: true;
  /** The log's file, as the policy spells it. */
  readonly log?: string;
  /** The coding agents that it is built for. Absent for Claude Code alone. */
  readonly targets?: readonly TargetName[];
  /** Commands that the policy declares to run the rest of their arguments. */
  readonly runners: readonly string[];
  /** All the policy's rules, for the evaluator. */
  readonly rules: readonly TableRule[];
}

export interface Table extends NativeRules {
  readonly format: typeof TABLE_FORMAT;
  readonly version: typeof TABLE_VERSION;
  /** The scope that a policy was compiled for; absent for loaded settings. */
  readonly scope?: Scope;
  readonly settings: Settings;
  /** Present under `enforce hook`. */
  readonly hook?: HookProgram;
}

export function targetsOf({ hook }: Table): readonly TargetName[] {
  return hook?.targets ?? ["claude"];
}

/** The table as it would be without `observe`. */
export function asEnforced(table: Table): Table {
  return table.hook?.observe ? { ...table, hook: { ...table.hook, observe: undefined } } : table;
}
