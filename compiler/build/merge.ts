import { isDeepStrictEqual } from "node:util";
import type { Effect } from "../../runtime/call.js";
import type { ExportedSettings } from "../emit/to-settings.js";
import { cancels } from "../lower/cancelling.js";
import { isNegation } from "../lower/order.js";
import type { SettingsDocument } from "./settings-document.js";

const LISTS = ["allow", "ask", "deny", "additionalDirectories"] as const;
type ListName = (typeof LISTS)[number];

export interface Entry {
  readonly list: ListName | "hooks" | "set";
  readonly text: string;
}

export interface MergeReport {
  readonly added: Entry[];
  readonly removed: Entry[];
  /** Entries that someone else wrote. With `force` they are among the removed. */
  readonly kept: Entry[];
  /** Where writing would lose something of the user's, or change what a rule means. */
  readonly conflicts: string[];
}

export interface MergeInput {
  readonly next: ExportedSettings;
  /** What earlier builds wrote to this file. */
  readonly owned: readonly ExportedSettings[];
  /** What other policies' builds wrote to it, which stays even if this one wrote it too. */
  readonly shared: readonly ExportedSettings[];
  readonly force: boolean;
}

/** Replaces what earlier builds wrote with `next`, and leaves the rest of the document alone. */
export function mergeSettings(document: SettingsDocument, input: MergeInput): MergeReport {
  const report: MergeReport = { added: [], removed: [], kept: [], conflicts: [] };
  if (document.get(["permissions"]) === undefined) document.set(["permissions"], {});
  for (const list of LISTS) mergeList(document, list, input, report);
  const keys = new Set([input.next, ...input.owned].flatMap(({ permissions }) => Object.keys(permissions)));
  for (const key of keys) {
    const pick = ({ permissions }: ExportedSettings) =>
      Object.hasOwn(permissions, key) ? permissions[key] : undefined;
    if (!LISTS.includes(key as ListName)) mergeValue(document, ["permissions", key], pick, input, report);
  }
  mergeValue(document, ["allowManagedPermissionRulesOnly"], (it) => it.allowManagedPermissionRulesOnly, input, report);
  return report;
}

function mergeList(
  document: SettingsDocument,
  list: ListName,
  { next, owned, shared, force }: MergeInput,
  report: MergeReport,
): void {
  const entries = (document.get(["permissions", list]) ?? []) as unknown[];
  const current = entries.filter((entry) => typeof entry === "string");
  const wanted = next.permissions[list] ?? [];
  const listIn = (all: readonly ExportedSettings[]) => all.flatMap(({ permissions }) => permissions[list] ?? []);
  const theirs = new Set(listIn(shared));
  const ours = new Set([...wanted, ...listIn(owned).filter((text) => !theirs.has(text))]);
  const kept = force ? [] : current.filter((text) => !ours.has(text));
  const merged = list === "additionalDirectories" ? [...wanted, ...kept] : interleave(list, wanted, kept, report);
  const [before, after] = [new Set(current), new Set(merged)];
  const record = (into: Entry[], texts: Iterable<string>) => [...texts].forEach((text) => into.push({ list, text }));
  record(report.kept, kept);
  record(
    report.added,
    merged.filter((text) => !before.has(text)),
  );
  record(
    report.removed,
    current.filter((text) => !after.has(text)),
  );
  // Order matters only among negations, so a list that someone has sorted is not drift.
  const isSame = before.size === after.size && merged.every((text) => before.has(text)) && !merged.some(isNegation);
  // The client skips an entry that is not a string, but it is still the user's.
  const all = [...merged, ...entries.filter((entry) => typeof entry !== "string")];
  if (!isSame) document.set(["permissions", list], all.length > 0 ? all : undefined);
}

/** Kept rules go after the policy's negations, which would cancel them, and kept negations before its plain rules. */
function interleave(effect: Effect, wanted: readonly string[], kept: readonly string[], report: MergeReport): string[] {
  if (!kept.some(isNegation)) return [...wanted, ...kept];
  const split = wanted.findLastIndex(isNegation) + 1;
  const [excepted, plain] = [wanted.slice(0, split), wanted.slice(split)];
  const rules = (natives: readonly string[]) => natives.map((native) => ({ native, effect }));
  if (!cancels(rules(kept), rules(excepted))) return [...excepted, ...kept, ...plain];
  if (cancels(rules(excepted), rules(kept))) {
    report.conflicts.push(
      `the \`!\` rules in its ${effect} list and the policy's exceptions would cancel each other's rules`,
    );
  }
  return [...kept, ...wanted];
}

function mergeValue(
  document: SettingsDocument,
  path: string[],
  pick: (settings: ExportedSettings) => unknown,
  { next, owned, shared, force }: MergeInput,
  report: MergeReport,
): void {
  const [current, wanted] = [document.get(path), pick(next)];
  const isShared = shared.some((it) => pick(it) !== undefined);
  const written = (isShared ? [] : owned).map(pick).filter((value) => value !== undefined);
  if (wanted === undefined) {
    if (written.some((value) => isDeepStrictEqual(value, current))) document.set(path, undefined);
  } else if (current === undefined || written.length > 0 || force) {
    const isByHand = current !== undefined && ![wanted, ...written].some((value) => isDeepStrictEqual(value, current));
    if (isByHand) report.removed.push({ list: "set", text: `${path.at(-1)} = ${JSON.stringify(current)}` });
    document.set(path, wanted);
  } else if (!isDeepStrictEqual(current, wanted)) {
    report.conflicts.push(
      `it sets \`${path.at(-1)}\` to ${JSON.stringify(current)}, and the policy to ${JSON.stringify(wanted)}`,
    );
  }
}
