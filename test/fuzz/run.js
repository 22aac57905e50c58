/* `npm run fuzz -- [TARGET…] [--seconds N] [--seed N]`: each target for that long, or until it fails. */
import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { fuzz, TARGETS } from "./targets.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: "string", default: "60" },
    seed: { type: "string", default: String(randomInt(2 ** 31)) },
  },
});

const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) {
  console.error(`there is no target \`${unknown}\`: choose from ${Object.keys(TARGETS).join(", ")}`);
  process.exit(2);
}

const parameters = { seed: Number(values.seed), numRuns: Infinity, interruptAfterTimeLimit: values.seconds * 1000 };
for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  const { runs, failure } = fuzz(TARGETS[name], parameters);
  console.log(`${name}: ${runs.toLocaleString("en")} inputs from seed ${values.seed}, ${failure ?? "no failure"}`);
  if (failure) process.exitCode = 1;
}
