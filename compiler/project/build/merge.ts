import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../runtime/call.js";
import type { Effect } from "../../../runtime/core/index.js";
import { hookVariablesIn } from "../../policy/hook-variables.js";
import { showSetting } from "../../setting-value.js";
import { cancels } from "../../targets/claude/lower/negations.js";
import { isNegation } from "../../targets/claude/lower/order.js";
import { dottedKeysOf, isSandboxKey, widens } from "../../targets/claude/settings/keys.js";
import type { ExportedSettings } from "../../targets/claude/to-settings.js";
import type { SettingsDocument } from "./settings-document.js";

const LISTS = ["allow", "ask", "deny", "additionalDirectories"] as const;
type ListName = (typeof LISTS)[number];

/** Values that approve calls which the policy leaves to a prompt, or turn its hook off. */
const WIDENING_VALUES = new Map<unknown, readonly unknown[]>([
  ["defaultMode", ["acceptEdits", "auto", "bypassPermissions"]],
  ["webFetchAllowRulesSkipAsk", [true]],
  ["disableAllHooks", [true]],
]);

const AUTO_ALLOW = "sandbox.autoAllowBashIfSandboxed";

export interface Entry {
  readonly list: ListName | "hooks" | "set";
  readonly text: string;
}

export interface MergeReport {
  readonly added: Entry[];
  readonly removed: Entry[];
  /** Entries that no build wrote. With `force` they are among the removed. */
  readonly kept: Entry[];
  /** Those of the kept entries that let through more than the policy does. */
  readonly widening: Entry[];
  /** Where writing would lose something of the user's, or change what a rule means. */
  readonly conflicts: string[];
}

export interface MergeInput {
  readonly next: ExportedSettings;
  /** What earlier builds wrote to this file. */
  readonly owned: readonly ExportedSettings[];
  /** What other policies' builds wrote to it, which stays even under `force`, and if this one wrote it too. */
  readonly shared: readonly ExportedSettings[];
  readonly force: boolean;
}

/** Replaces what earlier builds wrote with `next`, and leaves the rest of the document alone. */
export function mergeSettings(document: SettingsDocument, input: MergeInput): MergeReport {
  const report: MergeReport = { added: [], removed: [], kept: [], widening: [], conflicts: [] };
  if (document.get(["permissions"]) === undefined) document.set(["permissions"], {});
  for (const list of LISTS) mergeList(document, list, input, report);
  const keys = new Set([input.next.permissions, document.get(["permissions"]) ?? {}].flatMap(Object.keys));
  for (const key of keys) {
    const pick = ({ permissions }: ExportedSettings) =>
      Object.hasOwn(permissions, key) ? permissions[key] : undefined;
    if (!LISTS.includes(key as ListName)) mergeValue(document, ["permissions", key], pick, input, report);
  }
  mergeValue(document, ["allowManagedPermissionRulesOnly"], (it) => it.allowManagedPermissionRulesOnly, input, report);
  mergeDottedKeys(document, input, report);
  if (input.next.hooks && document.get(["disableAllHooks"]) === true)
    mergeForeign(document, ["disableAllHooks"], input, report);
  if (input.next.hooks) mergeHookVariables(document, input, report);
  return report;
}

/**
 * A policy answers for the keys that it sets or once set, and for the whole sandbox if it sets any of it. Otherwise the
 * sandbox is the user's, but for the one key that approves commands.
 */
function mergeDottedKeys(document: SettingsDocument, input: MergeInput, report: MergeReport): void {
  const keysOf = (settings: unknown) => [...dottedKeysOf(settings).keys()];
  const wanted = keysOf(input.next);
  const present = dottedKeysOf({ sandbox: document.get(["sandbox"]) });
  const approves = present.get(AUTO_ALLOW) === true && present.get("sandbox.enabled") !== false;
  const sandbox = wanted.some(isSandboxKey) ? [...present.keys()] : approves ? [AUTO_ALLOW] : [];
  const dropped = [...input.owned.flatMap(keysOf), ...sandbox].filter((key) => !wanted.includes(key));
  for (const key of new Set([...dropped, ...wanted])) {
    const path = key.split(".");
    const parents = path.map((_, at) => path.slice(0, at)).slice(1);
    const blocked = parents.find((parent) => document.get(parent) !== undefined && !isRecord(document.get(parent)));
    if (blocked && wanted.includes(key)) {
      report.conflicts.push(`its \`${blocked.join(".")}\` is not an object, and the policy sets \`${key}\``);
    }
    if (blocked) continue;
    mergeValue(document, path, (settings) => dottedKeysOf(settings).get(key), input, report);
    for (const parent of parents.toReversed()) {
      if (isDeepStrictEqual(document.get(parent), {})) document.set(parent, undefined);
    }
  }
}

/** No policy can set these, since they can turn its hook off or replace its program. */
function mergeHookVariables(document: SettingsDocument, { force }: MergeInput, report: MergeReport): void {
  for (const name of hookVariablesIn(document.get(["env"]))) {
    const entry = valueEntry(["env", name], document.get(["env", name]));
    for (const entries of force ? [report.removed] : [report.kept, report.widening]) entries.push(entry);
    if (force) document.set(["env", name], undefined);
  }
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
  const listsIn = (all: readonly ExportedSettings[]) => all.map(({ permissions }) => permissions[list] ?? []);
  const present = new Set(current);
  const theirs = listsIn(shared).map((texts) => texts.filter((text) => present.has(text) || wanted.includes(text)));
  const built = new Set([wanted, ...listsIn(owned), ...theirs].flat());
  const kept = force ? [] : current.filter((text) => !built.has(text));
  // Every policy that shares the file has to arrive at the same order, or each build would undo the last.
  const groups = [wanted, ...theirs].toSorted((a, b) => (a.join() < b.join() ? -1 : 1));
  const merged = [...groups, kept].reduce<string[]>(
    (all, group) =>
      withoutRepeats(list === "additionalDirectories" ? [...all, ...group] : interleave(list, all, group, report)),
    [],
  );
  const [before, after] = [present, new Set(merged)];
  const record = (into: Entry[], texts: Iterable<string>) => [...texts].forEach((text) => into.push({ list, text }));
  record(report.kept, kept);
  if (list === "allow" || list === "additionalDirectories") record(report.widening, kept);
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
  // Claude Code skips an entry that is not a string, but it is still the user's.
  const all = [...merged, ...entries.filter((entry) => typeof entry !== "string")];
  if (!isSame) document.set(["permissions", list], all.length > 0 ? all : undefined);
}

/** A rule that comes again after a negation is no repeat, since it takes back what the negation excepted. */
function withoutRepeats(texts: readonly string[]): string[] {
  let seen = new Set<string>();
  return texts.filter((text, at) => {
    if (isNegation(text) !== isNegation(texts[at - 1] ?? "")) seen = new Set();
    return !seen.has(text) && seen.add(text);
  });
}

/** Joins two lists so that neither's negations cancel the other's rules. A negation acts on the rules before it. */
function interleave(
  effect: Effect,
  first: readonly string[],
  second: readonly string[],
  report: MergeReport,
): string[] {
  if (!second.some(isNegation)) return [...first, ...second];
  const [[excepted, plain], [alsoExcepted, alsoPlain]] = [splitAtNegations(first), splitAtNegations(second)];
  if (isDeepStrictEqual(excepted, alsoExcepted)) return [...first, ...alsoPlain];
  const rules = (natives: readonly string[]) => natives.map((native) => ({ native, effect }));
  // Where both lists have a negation, the rules before it are excepted already.
  const weakens = (later: readonly string[], earlier: readonly string[]) =>
    later.some(
      (text) => isNegation(text) && cancels(rules([text]), rules(earlier.slice(earlier.lastIndexOf(text) + 1))),
    );
  if (!weakens(second, excepted)) return [...excepted, ...second, ...plain];
  if (weakens(excepted, alsoExcepted)) {
    report.conflicts.push(
      `the \`!\` rules in its ${effect} list and the policy's exceptions would cancel each other's rules`,
    );
  }
  return [...alsoExcepted, ...first, ...alsoPlain];
}

/** The part up to the last negation, and the rest. */
function splitAtNegations(texts: readonly string[]): [string[], string[]] {
  const split = texts.findLastIndex(isNegation) + 1;
  return [texts.slice(0, split), texts.slice(split)];
}

function mergeValue(
  document: SettingsDocument,
  path: string[],
  pick: (settings: ExportedSettings) => unknown,
  input: MergeInput,
  report: MergeReport,
): void {
  const { next, owned, shared, force } = input;
  const [current, wanted] = [document.get(path), pick(next)];
  const isShared = shared.some((it) => pick(it) !== undefined);
  const written = (isShared ? [] : owned).map(pick).filter((value) => value !== undefined);
  if (wanted === undefined) {
    if (current === undefined || shared.some((it) => isDeepStrictEqual(pick(it), current))) return;
    if (written.some((value) => isDeepStrictEqual(value, current))) document.set(path, undefined);
    else mergeForeign(document, path, input, report);
  } else if (current === undefined || written.length > 0 || force) {
    const isByHand = current !== undefined && ![wanted, ...written].some((value) => isDeepStrictEqual(value, current));
    if (isByHand) report.removed.push(valueEntry(path, current));
    document.set(path, wanted);
  } else if (!isDeepStrictEqual(current, wanted)) {
    report.conflicts.push(
      `it sets \`${nameOf(path)}\` to ${showSetting(nameOf(path), current)}, and the policy to ${showSetting(nameOf(path), wanted)}`,
    );
  }
}

/** A value that no build wrote stays, unless by force. */
function mergeForeign(document: SettingsDocument, path: string[], { force }: MergeInput, report: MergeReport): void {
  const value = document.get(path);
  const entry = valueEntry(path, value);
  (force ? report.removed : report.kept).push(entry);
  if (force) document.set(path, undefined);
  else if (WIDENING_VALUES.get(nameOf(path))?.includes(value)) report.widening.push(entry);
  else if (path[0] === "sandbox" && widens(nameOf(path), undefined, value)) report.widening.push(entry);
}

function valueEntry(path: readonly string[], value: unknown): Entry {
  return { list: "set", text: `${nameOf(path)} = ${showSetting(nameOf(path), value)}` };
}

/** As `set` spells it. */
function nameOf(path: readonly string[]): string {
  return path.slice(path[0] === "permissions" ? 1 : 0).join(".");
}
