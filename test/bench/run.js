/* `npm run bench -- [ROW…] [options]`; docs/performance.md describes both. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { formatTable } from "./figures.js";

const ROWS = new Map([
  ["traffic", "traffic"],
  ["bash", "decisions"],
  ["scale", "decisions"],
  ["path", "decisions"],
  ["everyday", "everyday"],
  ["hook", "start-up"],
  ["cli", "start-up"],
  ["compile", "large"],
  ["memory", "decisions"],
  ["diff", "large"],
  ["replay", "large"],
  ["lsp", "editor"],
  ["growth", "growth"],
]);

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commands: { type: "string" },
    suites: { type: "string" },
    "settings-folder": { type: "string" },
    "diff-settings": { type: "string" },
    gigabyte: { type: "boolean" },
    json: { type: "boolean" },
  },
});

/** Each row has a plain Node to itself, so that none inherits another's heap or compiled code. */
async function measureApart(name) {
  console.error(`measuring ${name}`);
  const child = fork(new URL("row.js", import.meta.url), [ROWS.get(name), name, JSON.stringify(options)], {
    execArgv: ["--expose-gc"],
  });
  let figures;
  child.on("message", (message) => (figures = message));
  await once(child, "close");
  if (!figures) process.exitCode = 1;
  return (figures ?? [{ what: "the row failed", measured: "", met: false }]).map((figure) => ({
    row: name,
    ...figure,
  }));
}

const unknown = positionals.find((name) => !ROWS.has(name));
if (unknown) {
  console.error(`there is no row \`${unknown}\`: choose from ${[...ROWS.keys()].join(", ")}`);
  process.exit(2);
}

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`;
const figures = [];
for (const name of positionals.length > 0 ? positionals : ROWS.keys()) figures.push(...(await measureApart(name)));
console.log(options.json ? JSON.stringify({ machine, figures }, null, 2) : `${machine}\n\n${formatTable(figures)}`);
