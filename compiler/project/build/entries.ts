// Merges a target's entries into a file that is the user's too, and takes out those that an earlier build wrote.
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../runtime/call.js";
import { distinct } from "../../collections.js";
import type { ExportEntry, MergedFile } from "../../targets/target.js";
import type { Document } from "./documents.js";

type Path = readonly string[];

/** What builds have put into one file. */
export interface Written {
  /** Digests stand for the values, which can hold a path of this machine. */
  readonly entries: readonly { readonly path: Path; readonly digest: string; readonly item?: true }[];
  /** The objects and lists that they made for those. The empty path is the file itself. */
  readonly created: readonly Path[];
  /** The shorthands that they wrote out as objects, to make room for those. */
  readonly expanded?: readonly Path[];
}

export interface Merged extends Written {
  /** Where writing would lose something of the user's. */
  readonly conflicts: readonly string[];
}

export function mergeEntries(
  document: Document,
  wanted: readonly ExportEntry[],
  before: Written,
  force: boolean,
  shorthands: MergedFile["shorthands"] = [],
): Merged {
  const conflicts: string[] = [];
  const created = [...before.created];
  const entries: Written["entries"][number][] = [];
  const records = wanted.map(recordOf);
  for (const old of before.entries) {
    if (!records.some((record) => isDeepStrictEqual(record, old))) remove(document, old, wanted);
  }
  const expanded = [...(before.expanded ?? []), ...shorthands.filter((path) => expand(document, path))];
  for (const entry of wanted) {
    const { path } = entry;
    const containers = path.map((_, at) => path.slice(0, at + 1)).slice(0, "item" in entry ? undefined : -1);
    const fits = (it: Path) => (it.length === path.length ? Array.isArray : isRecord)(document.get([...it]));
    const blocked = containers.find((it) => document.get([...it]) !== undefined && !fits(it));
    if (blocked && force) document.set([...blocked], undefined);
    else if (blocked) {
      conflicts.push(`its \`${blocked.join(".")}\` is not ${blocked.length === path.length ? "a list" : "an object"}`);
      continue;
    }
    created.push(...containers.filter((it) => document.get([...it]) === undefined));
    const record = recordOf(entry);
    const isOurs = before.entries.some((old) => isDeepStrictEqual(old, record));
    const mayReplace = force || before.entries.some((old) => isDeepStrictEqual(old.path, path));
    const outcome = "item" in entry ? addItem(document, path, entry.item) : setValue(document, entry, mayReplace);
    if (outcome === "taken")
      conflicts.push(`it sets \`${path.join(".")}\` to ${JSON.stringify(document.get([...path]))}`);
    else if (outcome === "written" || isOurs) entries.push(record);
  }
  for (const path of created.toSorted((a, b) => b.length - a.length)) {
    if (path.length > 0 && isEmpty(document.get([...path]))) document.set([...path], undefined);
  }
  const remaining = created.filter((path) => document.get([...path]) !== undefined);
  const stillExpanded = distinct(expanded).filter((path) => !collapse(document, path));
  return {
    entries: distinct(entries),
    created: distinct(remaining),
    ...(stillExpanded.length > 0 && { expanded: stillExpanded }),
    conflicts: distinct(conflicts),
  };
}

/** Writes a shorthand out as an object, and says whether there was one. */
function expand(document: Document, path: Path): boolean {
  const value = document.get(path.slice(0, -1));
  if (typeof value === "string") document.set(path.slice(0, -1), { [path.at(-1) ?? ""]: value });
  return typeof value === "string";
}

/** Puts a shorthand back if its object holds nothing else, and says whether it did. */
function collapse(document: Document, path: Path): boolean {
  const value = document.get([...path]);
  const isAlone = typeof value === "string" && Object.keys(document.get(path.slice(0, -1)) ?? {}).length === 1;
  if (isAlone) document.set(path.slice(0, -1), value);
  return isAlone;
}

export function isEmpty(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length === 0;
}

function recordOf(entry: ExportEntry): Written["entries"][number] {
  const { path } = entry;
  return "item" in entry ? { path, digest: digestOf(entry.item), item: true } : { path, digest: digestOf(entry.value) };
}

function digestOf(value: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify([value]))
    .digest("hex")
    .slice(0, 12);
}

function setValue(
  document: Document,
  { path, value, first }: Extract<ExportEntry, { value: unknown }>,
  mayReplace: boolean,
): "written" | "present" | "taken" {
  const current = document.get([...path]);
  if (isDeepStrictEqual(current, value)) return "present";
  if (current !== undefined && !mayReplace) return "taken";
  document.set([...path], value, first);
  return "written";
}

/** A registration of the hook is a build's whatever the record says. It keeps its place, since trust can go by that. */
function addItem(document: Document, path: Path, item: unknown): "written" | "present" {
  const isRegistration = runsHook(item);
  const place = itemsAt(document, path).findIndex(
    (it) => isDeepStrictEqual(it, item) || (isRegistration && runsOnlyHook(it)),
  );
  if (!isRegistration && place >= 0) return "present";
  document.set([...path, place], item);
  if (isRegistration) unregister(document, path, place < 0 ? itemsAt(document, path).length - 1 : place);
  return "written";
}

function remove(
  document: Document,
  { path, digest, item }: Written["entries"][number],
  wanted: readonly ExportEntry[],
): void {
  if (!item) {
    const isWanted = wanted.some((entry) => isDeepStrictEqual(entry.path, path));
    if (!isWanted && digestOf(document.get([...path])) === digest) document.set([...path], undefined);
    return;
  }
  const place = itemsAt(document, path).findIndex((it) => digestOf(it) === digest && !runsHook(it));
  if (place >= 0) document.set([...path, place], undefined);
  if (!wanted.some((entry) => isDeepStrictEqual(entry.path, path) && runsHook(entry))) unregister(document, path);
}

/** Takes the hook out of every item but one. A user may have added hooks of their own to its group. */
function unregister(document: Document, path: Path, kept?: number): void {
  for (const [at, item] of [...itemsAt(document, path).entries()].reverse()) {
    if (at === kept || !runsHook(item)) continue;
    if (runsOnlyHook(item)) document.set([...path, at], undefined);
    else
      document.set(
        [...path, at, "hooks"],
        groupOf(item).filter((hook) => !runsHook(hook)),
      );
  }
}

function runsHook(value: unknown): boolean {
  return /policy\.hook\.cjs\W+--target/.test(JSON.stringify(value));
}

function runsOnlyHook(item: unknown): boolean {
  return runsHook(item) && groupOf(item).every(runsHook);
}

function groupOf(item: unknown): unknown[] {
  return isRecord(item) && Array.isArray(item["hooks"]) ? item["hooks"] : [];
}

function itemsAt(document: Document, path: Path): unknown[] {
  const list = document.get([...path]);
  return Array.isArray(list) ? list : [];
}
