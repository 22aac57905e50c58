import { isRecord } from "../call.js";
import { damagedTable, REBUILD, TableError } from "../table-error.js";
import { damagedPart } from "./damage.js";
import { type Table, TABLE_FORMAT, TABLE_VERSION } from "./format.js";
import { migrateTable, type TableV1 } from "./migrate.js";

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

export function checkTable(value: unknown): Table {
  if (!isRecord(value) || value["format"] !== TABLE_FORMAT) {
    throw new TableError("this is not a permc table: use the `table` from `compile`, or a `.table.json` file");
  }
  checkVersion(value["version"]);
  const damaged = damagedPart(value);
  if (damaged) throw damagedTable(damaged);
  return value["version"] === 1 ? migrateTable(value as unknown as TableV1) : (value as unknown as Table);
}

function checkVersion(version: unknown): void {
  if (version === TABLE_VERSION || version === 1) return;
  const remedy = typeof version === "number" && version > TABLE_VERSION ? `upgrade permc, or ${REBUILD}` : REBUILD;
  const found = JSON.stringify(version) ?? "none";
  throw new TableError(
    `the table has version ${found} and this runtime reads versions 1 to ${TABLE_VERSION}: ${remedy}`,
  );
}
