// The thread of `warm-cli.js`. The program is compiled once, and starts with fresh state for each command.
// As in a process, a command ends when nothing is left to do.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Readable, Writable } from "node:stream";
import { runInThisContext } from "node:vm";
import { receiveMessageOnPort, workerData } from "node:worker_threads";

const { program, port, turn, turns } = workerData;
const filename = join(dirname(program), "cli.cjs");
const start = runInThisContext(readFileSync(filename, "latin1"), { filename });

/** No command exits with this. */
const CRASHED = 70;

const replace = (name, value) => Object.defineProperty(process, name, { value, configurable: true });

function capture(name) {
  const chunks = [];
  const write = (chunk, _encoding, next) => {
    chunks.push(chunk);
    next();
  };
  replace(name, new Writable({ write }));
  return () => Buffer.concat(chunks).toString();
}

function runNext() {
  while (Atomics.load(turn, 0) === turns.test) Atomics.wait(turn, 0, turns.test);
  const { args, input } = receiveMessageOnPort(port).message;
  replace("argv", [process.execPath, program, ...args]);
  replace("stdin", Readable.from([Buffer.from(input)], { objectMode: false }));
  const [stdout, stderr] = [capture("stdout"), capture("stderr")];
  process.exitCode = 0;
  process.once("beforeExit", () => {
    port.postMessage({ status: process.exitCode, stdout: stdout(), stderr: stderr() });
    Atomics.store(turn, 0, turns.test);
    Atomics.notify(turn, 0);
    setImmediate(runNext);
  });
  start(createRequire(filename), filename);
}

process.on("uncaughtException", (failure) => {
  process.stderr.write(`${failure.stack}\n`);
  process.exitCode = CRASHED;
});

runNext();
