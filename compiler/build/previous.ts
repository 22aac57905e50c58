import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isRecord } from "../../runtime/call.js";
import { TABLE_VERSION } from "../../runtime/table/format.js";
import { checkTable } from "../../runtime/table/load.js";
import { parseJsonObject } from "../calls.js";
import { type Diagnostic, startOfFile } from "../diagnostics/diagnostic.js";
import { error, warning } from "../diagnostics/reporter.js";
import { describeCause } from "../file-error.js";
import { type Claim, claimsOf, type StoredTable } from "./ownership.js";
import { tablePath, type Target } from "./target.js";

export interface Previous {
  readonly table?: StoredTable;
  readonly diagnostics: readonly Diagnostic[];
}

/** The table of the last build. Without a usable one, a build owns nothing and so removes nothing. */
export function readPreviousTable(path: string, force: boolean): Previous {
  if (!existsSync(path)) return { diagnostics: [] };
  try {
    const json = parseJsonObject(new TextDecoder().decode(readFileSync(path)));
    if (!force && typeof json["version"] === "number" && json["version"] > TABLE_VERSION) return newer(path);
    if (!areClaims(json["earlier"] ?? [])) throw new TypeError("its record of earlier builds is damaged");
    return { table: checkTable(json), diagnostics: [] };
  } catch (cause) {
    const message = `the last build's table cannot be used: ${describeCause(cause).replace(/: run `permc build`.*/, "")}`;
    const help = "a build replaces it, but keeps any rule that the policy no longer has; `--force` drops those";
    return { diagnostics: [{ ...warning("damaged-table", message, help), ...startOfFile(path) }] };
  }
}

function newer(path: string): Previous {
  const problem = error(
    "newer-table",
    "a newer permc wrote this table",
    "upgrade permc, or replace the table with `--force`",
  );
  return { diagnostics: [{ ...problem, ...startOfFile(path) }] };
}

function areClaims(claims: unknown): boolean {
  const isClaim = (claim: unknown) =>
    isRecord(claim) && isRecord(claim["settings"]) && isRecord(claim["settings"]["permissions"]);
  return Array.isArray(claims) && claims.every(isClaim);
}

/** What the other policies in the table's folder have written to the same settings file. */
export function readNeighbours({ table, key }: Target): Claim[] {
  const folder = dirname(table);
  const policies = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".perm")) : [];
  const tables = policies.map((name) => tablePath(join(folder, name))).filter((path) => path !== table);
  return tables
    .flatMap((path) => claimsOf(readPreviousTable(path, false).table))
    .filter(({ target }) => target === key);
}
