// Runs the built command line in a thread that stays loaded, since starting Node takes longer than most commands.
import { fileURLToPath } from "node:url";
import { MessageChannel, receiveMessageOnPort, SHARE_ENV, Worker } from "node:worker_threads";

export const CLI = fileURLToPath(new URL("../../dist/permc.cjs", import.meta.url));

/** A command that has hung is stopped, since a test that waits for it cannot time out. */
export const HANG_MILLISECONDS = 110_000;

/** Every command has to fit in a small heap, and in the stack that a process has. */
const resourceLimits = { maxOldGenerationSizeMb: 256, stackSizeMb: 1 };

/** The test and the thread take turns, and each sleeps during the other's. */
const turns = { test: 0, thread: 1 };

let thread;

function startThread() {
  const { port1, port2 } = new MessageChannel();
  const turn = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("cli-thread.js", import.meta.url), {
    workerData: { program: CLI, port: port2, turn, turns },
    transferList: [port2],
    env: SHARE_ENV,
    execArgv: [],
    // Otherwise Node pipes the thread's own streams to ours, which fails once the thread has replaced them.
    stdout: true,
    stderr: true,
    resourceLimits,
  });
  worker.unref();
  return { worker, port: port1, turn };
}

/** Gives `{ status, stdout, stderr }`, as `spawnSync` does. */
export function runWarm(args, { cwd, env, input = "" }) {
  thread ??= startThread();
  const { worker, port, turn } = thread;
  // Threads share the working directory and the environment, and this one only waits meanwhile.
  const before = { cwd: process.cwd(), env: { ...process.env } };
  enter({ cwd, env });
  port.postMessage({ args, input });
  Atomics.store(turn, 0, turns.thread);
  Atomics.notify(turn, 0);
  while (Atomics.wait(turn, 0, turns.thread, HANG_MILLISECONDS) === "ok");
  enter(before);
  const reply = receiveMessageOnPort(port);
  if (reply) return reply.message;
  thread = undefined;
  void worker.terminate();
  throw new Error(`permc ${args.join(" ")} hung, crashed or ran out of memory`);
}

function enter({ cwd, env }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}
