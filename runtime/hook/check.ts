import { checkTable, TableError } from "../table/load.js";
import { TABLE_FORMAT, TABLE_VERSION } from "../table/format.js";
import { HOOK_VERSION, type HookProgram } from "./program.js";

/** Throws a `TableError` unless the hook can rely on all of its program. */
export function checkProgram(program: HookProgram): void {
  const { version, runners, rules, buckets, exceptions } = program ?? {};
  if (version !== HOOK_VERSION || !Array.isArray(runners) || !Array.isArray(rules)) {
    throw new TableError("the table's `hook` is damaged or of another version: run `permc build` to write it again");
  }
  // Its rows point into its rules just as a table's do.
  const table = {
    format: TABLE_FORMAT,
    version: TABLE_VERSION,
    settings: { permissions: {} },
    rules: program.rules.map((it) => it?.rule),
  };
  checkTable({ ...table, buckets });
  checkTable({ ...table, buckets: exceptions });
}
