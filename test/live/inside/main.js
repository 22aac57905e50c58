import { networkInterfaces } from "node:os";
import { json } from "node:stream/consumers";
import * as scenarios from "./scenarios.js";

// Scenarios write to /etc and to a home folder, and start Claude Code.
const isSealed = import.meta.url.startsWith("file:///opt/permc/") && Object.keys(networkInterfaces()).join() === "lo";
if (!isSealed) throw new Error("scenarios run only through `sealed`");

const scenario = new Map(Object.entries(scenarios)).get(process.argv[2]);
const result = await scenario(await json(process.stdin));
// Exiting takes the seal down, and with it Claude Code and the stub model.
process.stdout.write(JSON.stringify(result), () => process.exit(0));
