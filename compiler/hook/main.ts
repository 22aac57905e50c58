// The program inside the generated hook. The loader runs it, and blocks the call if anything here throws.
import { writeSync } from "node:fs";
import type { Loaded } from "./loader.js";
import { unpackTable } from "./packed-table.js";
import { rehearse } from "./rehearse.js";
import { readRequest } from "./request.js";
import { respond } from "./respond.js";

declare const PERMC: Loaded;

const table = unpackTable(PERMC.table);
try {
  const output = Buffer.from(respond(table, readRequest(PERMC.input), PERMC.directory));
  for (let written = 0; written < output.length;) written += writeSync(1, output, written);
} catch (error) {
  // An observer changes nothing, even when it fails.
  if (!table.hook?.observe) throw error;
  writeSync(2, `permc: the policy's hook could not observe this call: ${String(error)}\n`);
}
PERMC.done(rehearse);
