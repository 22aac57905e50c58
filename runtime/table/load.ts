import { isRecord } from "../call.js";
import { damagedPart } from "./damage.js";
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

export function checkTable(value: unknown): Table {
  if (!isRecord(value) || value["format"] !== TABLE_FORMAT) {
    throw new TableError("this is not a permc table: use the `table` from `compile`, or a `.table.json` file");
  }
  checkVersion(value["version"]);
  const damaged = damagedPart(value);
  if (damaged) throw damagedTable(damaged);
  return value as unknown as Table;
}

export function damagedTable(part: string, cause?: unknown): TableError {
  return new TableError(`the table is damaged in its \`${part}\`: ${REBUILD}`, { cause });
}

function checkVersion(version: unknown): void {
  if (version === TABLE_VERSION) return;
  const remedy = typeof version === "number" && version > TABLE_VERSION ? `upgrade permc, or ${REBUILD}` : REBUILD;
  const found = JSON.stringify(version) ?? "none";
  throw new TableError(`the table has version ${found} and this runtime reads version ${TABLE_VERSION}: ${remedy}`);
}
