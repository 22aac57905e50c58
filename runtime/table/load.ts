import { EFFECTS, isModeName, isRecord } from "../call.js";
import { type Table, TABLE_FORMAT, TABLE_VERSION } from "./format.js";

/** A table that cannot be used. The message says what to do. */
export class TableError extends Error {
  override readonly name = "TableError";
}

const REBUILD = "run `permc build` to write it again";

/** Reads the text of a `.table.json` file. Throws a `TableError` unless the runtime can rely on all of it. */
export function parseTable(text: string): Table {
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (cause) {
    throw new TableError(`the table is not valid JSON: ${REBUILD}`, { cause });
  }
  return checkTable(value);
}

/** Checks every row, since one that could not be read might be a deny rule. */
export function checkTable(value: unknown): Table {
  if (!isRecord(value) || value["format"] !== TABLE_FORMAT) {
    throw new TableError("this is not a permc table: use the `table` from `compile`, or a `.table.json` file");
  }
  checkVersion(value["version"]);
  const damaged = damagedPart(value);
  if (damaged) throw new TableError(`the table's \`${damaged}\` are damaged: ${REBUILD}`);
  return value as unknown as Table;
}

function checkVersion(version: unknown): void {
  if (version === TABLE_VERSION) return;
  const remedy = typeof version === "number" && version > TABLE_VERSION ? `upgrade permc, or ${REBUILD}` : REBUILD;
  const found = JSON.stringify(version) ?? "none";
  throw new TableError(`the table has version ${found} and this runtime reads version ${TABLE_VERSION}: ${remedy}`);
}

function damagedPart({ settings, rules, buckets }: Readonly<Record<string, unknown>>): string | undefined {
  if (!areSettings(settings)) return "settings";
  if (!Array.isArray(rules) || !rules.every((rule) => isRecord(rule) && typeof rule["native"] === "string")) {
    return "rules";
  }
  return isRecord(buckets) && Object.values(buckets).every((bucket) => isBucket(bucket, rules)) ? undefined : "buckets";
}

function areSettings(settings: unknown): boolean {
  if (!isRecord(settings) || !isRecord(settings["permissions"])) return false;
  const { defaultMode = "default", additionalDirectories: directories = [] } = settings["permissions"];
  return isModeName(defaultMode) && Array.isArray(directories) && directories.every((it) => typeof it === "string");
}

function isBucket(bucket: unknown, rules: readonly { readonly effect?: unknown }[]): boolean {
  const isRowOf = (effect: string) => (row: unknown) =>
    isRecord(row) && typeof row["regex"] === "string" && rules[Number(row["rule"])]?.effect === effect;
  return (
    isRecord(bucket) &&
    Object.entries(bucket).every(
      ([effect, byPrefix]) =>
        EFFECTS.some((known) => known === effect) &&
        isRecord(byPrefix) &&
        Object.values(byPrefix).every((rows) => Array.isArray(rows) && rows.every(isRowOf(effect))),
    )
  );
}
