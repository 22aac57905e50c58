import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { CLI } from "./project.js";

/** Runs `permc playground` in a project until the test ends, and gives the URL that it prints. */
export async function startPlayground({ root, env }, args = []) {
  const child = spawn(process.execPath, [CLI, "playground", ...args], { cwd: root, env });
  onTestFinished(() => void child.kill());
  const failed = once(child, "close").then(() => {
    throw new Error(`permc playground stopped: ${child.stderr.read()}`);
  });
  const [printed] = await Promise.race([once(child.stdout, "data"), failed]);
  return String(printed).trim();
}
