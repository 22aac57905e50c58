import { type Effect, EFFECTS, type Rule } from "../../runtime/call.js";
import { splitAtOptions } from "../../runtime/hook/command/clauses.js";
import { HOOK_VERSION, type HookProgram, type HookRule } from "../../runtime/hook/program.js";
import type { Buckets } from "../../runtime/table/format.js";
import { groupBy } from "../collections.js";
import type { Pattern } from "../native/pattern.js";
import { readRule } from "../native/rule.js";
import { type Draft, draftRow } from "../table/draft.js";
import { fileRows } from "../table/file-rows.js";

/** A rule for the hook, with what it matches. */
export interface Entry extends Omit<HookRule, "literals"> {
  readonly patterns: readonly Pattern[];
  /** Exceptions of any subject but Bash. */
  readonly exceptions?: readonly Pattern[];
}

type Setting = Pick<HookProgram, "observe" | "log" | "runners">;

export function buildProgram(written: readonly Entry[], setting: Setting): HookProgram {
  const entries = written.flatMap((entry) => [entry, ...byArguments(entry)]);
  return {
    version: HOOK_VERSION,
    ...setting,
    rules: entries.map(toHookRule),
    buckets: index(entries, ({ patterns }) => patterns),
    exceptions: index(entries, ({ exceptions = [] }) => exceptions),
  };
}

/** The entry that lets the hook read a native deny or ask rule for Bash deeply. Other rules need none. */
export function nativeEntries(rule: Rule): Entry[] {
  const patterns = rule.effect === "allow" ? [] : readRule(rule).filter(isBashPattern);
  return patterns.length > 0 ? [{ rule, patterns }] : [];
}

export function isBashPattern(pattern: Pattern): boolean {
  return pattern.kind === "command" && pattern.shell === "Bash";
}

/** The entry by which the options that a pattern spells also count in any order and place. */
function byArguments(entry: Entry): Entry[] {
  const [pattern] = entry.patterns;
  if (entry.rule.effect === "allow" || pattern?.kind !== "command" || pattern.shell !== "Bash") return [];
  const split = splitAtOptions(pattern.glob.literals.join("*"));
  if (!split) return [];
  const glob = { literals: [`${split.command} `, ""], optionalTail: true } as const;
  return [{ ...entry, patterns: [{ ...pattern, glob }], with: [...split.lists, ...(entry.with ?? [])] }];
}

function toHookRule({ patterns, exceptions: _exceptions, ...rule }: Entry): HookRule {
  const [pattern] = patterns;
  const literals = pattern?.kind === "command" ? pattern.glob.literals : [];
  return literals.slice(1).some(Boolean) ? { ...rule, literals } : rule;
}

function index(entries: readonly Entry[], patternsOf: (entry: Entry) => readonly Pattern[]): Buckets {
  const drafts = entries.flatMap((entry, at) => patternsOf(entry).map((pattern) => draftRow(pattern, at)));
  const bucket = (rows: readonly Draft[]) => {
    const byEffect = groupBy(rows, ({ row }) => entries[row.rule]?.rule.effect);
    const filed = (effect: Effect) =>
      byEffect.has(effect) ? [[effect, fileRows(byEffect.get(effect) ?? [])] as const] : [];
    return Object.fromEntries(EFFECTS.flatMap(filed));
  };
  const byName = [...groupBy(drafts, (draft) => draft.bucket)].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(byName.map(([name, rows]) => [name, bucket(rows)]));
}
