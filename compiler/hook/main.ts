/*! This file includes unbash (ISC licence, copyright Lars Kappert), picomatch (MIT licence, copyright 2017-present Jon
 * Schlinkert) and jsonc-parser (MIT licence, copyright Microsoft). Their licences are in the permc package, in
 * dist/THIRD-PARTY-NOTICES.txt. */
import { readFileSync, writeSync } from "node:fs";
import type { Table } from "../../runtime/table/format.js";
import { readRequest } from "./request.js";
import { respond } from "./respond.js";

/** The table as JSON, which `renderHook` puts in front of this program. */
declare const PERMC_TABLE: string;

/** The one exit status that blocks a call whatever the registration says. */
const BLOCK = 2;

let table: Table | undefined;
try {
  const text = new TextDecoder().decode(readFileSync(0));
  table = JSON.parse(PERMC_TABLE) as Table;
  if (!table.hook) throw new TypeError("its table has no hook program");
  const output = respond(table, readRequest(text), __dirname);
  if (output) writeSync(1, output);
} catch (error) {
  const cause = error instanceof Error ? error.message : String(error);
  const isObserving = table?.hook?.observe === true;
  const outcome = isObserving ? "logged nothing" : "blocked this call";
  const repair = `Run \`permc build\` in a terminal to write ${__filename} again, or remove \`enforce hook\` from the policy and build.`;
  writeSync(2, `permc: the policy's hook failed and ${outcome}: ${cause}\n${repair}\n`);
  process.exitCode = isObserving ? 0 : BLOCK;
}
