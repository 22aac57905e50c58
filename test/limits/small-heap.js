import { createProject } from "../support/project.js";
import { POLICY } from "./shapes.js";

/** Runs the command line with a 256 MB heap, in a new project that holds `files`. */
export function runInSmallHeap(files, args, input) {
  return createProject(files).run(args, { input, env: { NODE_OPTIONS: "--max-old-space-size=256" } });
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
