/* What a policy's earlier builds wrote. Its table records that, and other copies stand in for a lost or damaged one. */
import { existsSync } from "node:fs";
import { parse as parseLeniently } from "jsonc-parser";
import { isRecord } from "../../../runtime/call.js";
import type { Scope } from "../../../runtime/core/index.js";
import { TABLE_VERSION } from "../../../runtime/table/format.js";
import { checkTable } from "../../../runtime/table/load.js";
import { parseJsonObject } from "../../calls.js";
import { type Diagnostic, startOfFile } from "../../diagnostics/diagnostic.js";
import { error, warning } from "../../diagnostics/reporter.js";
import { describeCause } from "../../file-error.js";
import { sidesOf } from "./conflicts.js";
import { lastVersions, mergingVersions } from "./history.js";
import { type Claim, claimsOf, type FileClaim, fileClaimsOf, type StoredTable } from "./ownership.js";
import { type Snapshot, takeSnapshot } from "./write-files.js";

export interface Previous {
  readonly file: Snapshot;
  /** Absent if the file is missing or damaged. */
  readonly table?: StoredTable;
  readonly scope?: Scope;
  /** Empty if no record is left. A build then owns no rule, and so removes none. */
  readonly claims: readonly Claim[];
  readonly exports: readonly FileClaim[];
  readonly diagnostics: readonly Diagnostic[];
}

export function readPreviousTable(path: string, force: boolean): Previous {
  const file = takeSnapshot(path);
  try {
    const json = parseJsonObject(file.text.replace(/^\ufeff/, ""));
    if (!force && typeof json["version"] === "number" && json["version"] > TABLE_VERSION) return newer(file);
    if (!hasClaims(json)) throw new TypeError("its record of earlier builds is damaged");
    const table = checkTable(json);
    // Someone may have resolved a conflict by taking one side's table, while the settings hold both sides' rules.
    const merging = recover(mergingVersions(path));
    const claims = [...claimsOf(table), ...merging.claims];
    const exports = [...fileClaimsOf(table), ...merging.exports];
    return { file, table, scope: table.scope, claims, exports, diagnostics: [] };
  } catch (cause) {
    const recovered = recover([file.text, ...lastVersions(path)]);
    const isLost = recovered.claims.length === 0 && existsSync(path);
    return { file, ...recovered, diagnostics: isLost ? [damaged(path, cause)] : [] };
  }
}

/** A side of a conflict can lack a comma, and only its rules and settings matter here. */
function recover(texts: readonly string[]): Pick<Previous, "scope" | "claims" | "exports"> {
  const tables = texts
    .flatMap(sidesOf)
    .map((text): unknown => parseLeniently(text))
    .filter(hasClaims);
  return { scope: tables[0]?.scope, claims: tables.flatMap(claimsOf), exports: tables.flatMap(fileClaimsOf) };
}

function hasClaims(table: unknown): table is StoredTable {
  const hasSettings = (it: unknown) =>
    isRecord(it) && isRecord(it["settings"]) && isRecord(it["settings"]["permissions"]);
  const isListOf = (list: unknown, isItem: (item: unknown) => boolean) => Array.isArray(list) && list.every(isItem);
  return (
    isRecord(table) &&
    hasSettings(table) &&
    isListOf(table["rules"], isRecord) &&
    isListOf(table["earlier"] ?? [], hasSettings)
  );
}

function damaged(path: string, cause: unknown): Diagnostic {
  const message = `the last build's table cannot be used: ${describeCause(cause).replace(/: run `permc build`.*/, "")}`;
  const help =
    "a build replaces it, but keeps any rule that it cannot tell from one added by hand; `--force` drops those";
  return { ...warning("damaged-table", message, help), ...startOfFile(path) };
}

function newer(file: Snapshot): Previous {
  const help = "upgrade permc, or replace the table with `--force`";
  const problem = error("newer-table", "a newer permc wrote this table", help);
  return { file, claims: [], exports: [], diagnostics: [{ ...problem, ...startOfFile(file.path) }] };
}
