// The report of `diff`: all that two sides decide or set differently.
import { CHANGE_KINDS } from "../../analysis/diff/change.js";
import { diffRules, type RuleDiff } from "../../analysis/diff/diff.js";
import { diffSettings, type SettingChange } from "../../analysis/diff/settings.js";
import { distinct } from "../../collections.js";
import { maskSetting } from "../../setting-value.js";
import { isSandboxKey } from "../../targets/claude/settings/keys.js";
import type { Side } from "./load.js";
import { diffKeys, LOOSER, mayWiden, widensSetting } from "./widening.js";

export interface Report extends RuleDiff {
  readonly equivalent: boolean;
  /** Something is newly allowed, no longer stopped, no longer proved or not settled. */
  readonly widened: boolean;
  readonly settings: readonly SettingChange[];
  /** They decide no call, so the sides may be equivalent all the same. */
  readonly droppedInvariants: readonly string[];
  /** Files of denies, asks or `never`s that are no longer used. */
  readonly droppedUses: readonly string[];
  readonly warnings: readonly { readonly file: string; readonly message: string }[];
}

/** Undefined if a side does not compile. */
export function compare(before: Side, after: Side): Report | undefined {
  const pairs = before.meanings.flatMap((from) => after.meanings.map((to) => ({ from, to })));
  const diffs = pairs.map(({ from, to }) => diffRules(from.book, to.book));
  const mode = diffs[0]?.mode;
  if (mode === undefined) return undefined;
  const changes = distinct(
    diffs.flatMap((it) => it.changes),
    ({ kind, call, agent, given }) => [kind, call, agent, given],
  ).sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
  const doubts = distinct(
    diffs.flatMap((it) => it.doubts),
    (it) => it,
  );
  const waivers = distinct(
    diffs.flatMap((it) => it.waivers),
    (it) => it,
  );
  const keys = [before.keys, after.keys] as const;
  const settings = distinct(
    [
      ...pairs.flatMap(({ from, to }) => diffSettings(from.settings, to.settings)),
      ...diffKeys(comparedKeys(before, after), keys),
    ],
    (it) => it,
  );
  const dropped = (list: "invariants" | "uses") =>
    before[list]?.filter((it) => after[list]?.includes(it) === false) ?? [];
  const isUncertain = before.isUncertain || after.isUncertain;
  const warnings = [before, after].flatMap(({ name, warning }) => (warning ? { file: name, message: warning } : []));
  return {
    equivalent: changes.length + waivers.length + doubts.length + settings.length === 0 && !isUncertain,
    widened:
      isUncertain ||
      dropped("invariants").length > 0 ||
      changes.some(({ kind }) => LOOSER.includes(kind)) ||
      waivers.some(({ edit }) => edit !== "shortened") ||
      doubts.some(mayWiden) ||
      settings.some((change) => widensSetting(change, keys)),
    mode,
    changes,
    waivers,
    settings: settings.map(({ name, before: from, after: to }) => ({
      name,
      before: maskSetting(name, from),
      after: maskSetting(name, to),
    })),
    doubts,
    droppedInvariants: dropped("invariants"),
    droppedUses: dropped("uses"),
    warnings,
  };
}

/** A build leaves other keys alone, so beside a policy only those count that it sets, and the rest of its sandbox. */
function comparedKeys(...sides: readonly Side[]): Set<string> {
  const keysOf = ({ keys }: Side) => [...keys.keys()];
  const policies = sides.filter(({ uses }) => uses !== undefined);
  const stated = policies.flatMap(keysOf);
  const hasSandbox = policies.length === 0 || stated.some(isSandboxKey);
  return new Set([...stated, ...(hasSandbox ? sides.flatMap(keysOf).filter(isSandboxKey) : [])]);
}
