import { spawnSync } from "node:child_process";
import { CLI, createProject } from "../support/project.js";
import { POLICY } from "./shapes.js";

/** A program that has hung is stopped, since a test that waits for it cannot time out. */
const HANG_MILLISECONDS = 60_000;

/** Runs the command line with a 256 MB heap, in a new project that holds `files`. */
export function runInSmallHeap(files, args, input) {
  const { root, env } = createProject(files);
  const options = { cwd: root, env, input, encoding: "utf8", maxBuffer: Infinity, timeout: HANG_MILLISECONDS };
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--max-old-space-size=256", CLI, ...args], options);
  return { status, stdout, stderr };
}

/** The decision for each call, or its error. */
export function decisionsOf(policy, calls) {
  const { stdout } = runInSmallHeap(
    { [POLICY]: policy },
    ["eval"],
    calls.map((call) => JSON.stringify(call)).join("\n"),
  );
  const results = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return results.map(({ decision, error }) => error ?? decision);
}
