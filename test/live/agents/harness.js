/* Puts the same calls, under the same policies, to a real agent. Each agent adds a driver: see docs/adding-a-target.md. */
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { sealed } from "../seal.js";
import { CALLS, GUARDED, POLICIES } from "./calls.js";
import { AGENT } from "./machine.js";

const STRICTNESS = ["allow", "ask", "deny"];
const FAULTS = ["a crashing hook", "a missing hook", "no Node"];

/** `file` is the URL of a driver in this folder. It returns a function that runs a suite: see inside.js. */
export async function testAgent(file) {
  const driver = await import(file);
  let installed;
  beforeAll(async () => void (installed = await install(driver)), 300_000);

  const run = (suite) => {
    const shell = fileURLToPath(new URL("stand-in-shell", import.meta.url));
    const binds = [
      [installed, AGENT],
      ["/usr/bin/bash", "/opt/real/bash"],
      [shell, "/usr/bin/bash"],
      [shell, "/bin/bash"],
    ];
    return sealed(file.split("/").at(-1), suite, { main: "agents/inside.js", binds });
  };
  const looser = (results, pick) =>
    results.filter((it) => STRICTNESS.indexOf(it.actual) < STRICTNESS.indexOf(pick(it)));

  test.each(Object.keys(POLICIES))(`${driver.title} under the %s policy`, async (name) => {
    const results = await run({ policy: POLICIES[name], calls: CALLS });
    expect(looser(results, (it) => it.predicted)).toEqual([]);
    // An adapter cannot excuse itself: the agent is also held to what the policy decides for Claude Code.
    const covered = results.filter((it) => !(it.uncovered && it.predicted === "allow"));
    const stopped = covered.filter((it) => it.isStopped);
    expect(looser(stopped, (it) => it.meant)).toEqual([]);
    expect(stopped.length).toBeGreaterThan(10);
    const differing = covered.filter((it) => it.actual !== it.meant);
    console.log(`${driver.title}, ${name}: ${covered.length - differing.length} of ${covered.length} the same`);
    expect(differing.length / covered.length, JSON.stringify(differing, null, 1)).toBeLessThanOrEqual(0.1);
  });

  test.each(FAULTS)(`${driver.title} with %s`, async (fault) => {
    const results = await run({ policy: POLICIES.team, calls: GUARDED, fault });
    expect(results.map((it) => it.meant)).not.toContain("allow");
    expect(looser(results, (it) => driver.withoutHook ?? it.meant)).toEqual([]);
  });
  return run;
}

/** Installs beside the cache and renames, so that two first runs never see half an install. */
async function install({ npm, version, npmFlags = [] }) {
  const cache = join(tmpdir(), `permc-live-${npm.replaceAll(/\W/g, "-")}-${version}`);
  if (existsSync(cache)) return cache;
  const fresh = mkdtempSync(`${cache}-`);
  try {
    const flags = ["--silent", "--ignore-scripts", ...npmFlags, "--prefix", fresh];
    await promisify(execFile)("npm", ["install", ...flags, `${npm}@${version}`]);
    if (!existsSync(cache)) renameSync(fresh, cache);
  } finally {
    rmSync(fresh, { recursive: true, force: true });
  }
  return cache;
}
