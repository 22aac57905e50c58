// The program inside the generated hook. One file serves every target.
import "./node18.js";
import { readFileSync, writeSync } from "node:fs";
import { nodeHost } from "../../runtime/node-host.js";
import type { Table } from "../../runtime/table/format.js";
import { unpackTable } from "../../runtime/table/packed.js";
import type { Adapter } from "../../runtime/targets/adapter.js";
import { DEADLINE_MS, withDeadline } from "./deadline.js";
import { link } from "./link.js";
import { borrowedBy, readPayload, registeredFor } from "./request.js";
import { type Hook, respond, respondToClaude } from "./respond.js";
import { decideSamples } from "./warm-up.js";

/** The table's JSON, which `renderHook` passes in. */
declare const PERMC_TABLE: string;

/** The one exit status that blocks a call in every version of Claude Code. The other targets copied it. */
const BLOCK = 2;

const hookOf = (table: Table): Hook => ({ table, directory: __dirname, host: nodeHost, link });

/** Answers the call on standard input. */
export function answer(): void {
  let table: Table | undefined;
  let adapter: Adapter | undefined;
  try {
    const registered = (adapter = registeredFor(process.argv.slice(2)));
    const hook = hookOf((table = unpackTable(PERMC_TABLE)));
    const payload = readPayload(readFileSync(0, "utf8"));
    const caller = (adapter ??= borrowedBy(payload));
    const work = () => (caller ? respond(hook, caller, payload, !registered) : respondToClaude(hook, payload));
    print(withDeadline(DEADLINE_MS, work));
  } catch (error) {
    const cause = (error as Error | undefined)?.message ?? String(error);
    const message = `permc: the policy's hook failed on Node ${process.version}, so this call is blocked: ${cause}
If ${__filename} is damaged, run \`permc build\` in a terminal to write it again.\n`;
    // An observer changes nothing, even when it fails.
    if (table?.hook?.observe) writeSync(2, `permc: the policy's hook could not observe this call: ${cause}\n`);
    else if (adapter?.refuse) print(adapter.refuse(message));
    else {
      writeSync(2, message);
      process.exitCode = BLOCK;
    }
  }
}

/** Has V8 compile the common paths, before the loader saves the bytecode. */
export function warmUp(): void {
  readPayload("{}");
  print("");
  decideSamples(hookOf(unpackTable(PERMC_TABLE)));
}

function print(text: string): void {
  const output = Buffer.from(text);
  for (let written = 0; written < output.length;) written += writeSync(1, output, written);
}
