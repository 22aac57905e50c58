import { type Effect, EFFECTS, type Rule } from "../../runtime/call.js";
import { splitAtOptions } from "../../runtime/hook/command/any-order.js";
import { HOOK_VERSION, type HookProgram, type HookRule } from "../../runtime/hook/program.js";
import type { Buckets } from "../../runtime/table/format.js";
import { groupBy } from "../collections.js";
import type { Glob, Pattern } from "../native/pattern.js";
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
  const entries = written.flatMap((entry) => [entry, ...widened(entry)]);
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

/** Further entries for what the author of a Bash deny or ask rule also means. */
function widened(entry: Entry): Entry[] {
  const [pattern] = entry.patterns;
  if (entry.rule.effect === "allow" || pattern?.kind !== "command" || pattern.shell !== "Bash") return [];
  const text = pattern.glob.literals.join("*");
  const withGlob = (glob: Glob): Entry => ({ ...entry, patterns: [{ ...pattern, glob }] });
  // Natively, `gcloud * delete *` needs something after `delete`.
  const bare =
    /\*.*[^ ] \*$/s.test(text) && !text.endsWith(" * *") ? [withGlob({ literals: text.slice(0, -2).split("*") })] : [];
  const split = splitAtOptions(text);
  if (!split) return bare;
  const { command, with: lists = [], ...size } = split;
  const anyOrder = withGlob({ literals: [`${command} `, ""], optionalTail: true });
  return [{ ...anyOrder, ...size, with: [...lists, ...(entry.with ?? [])] }];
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
