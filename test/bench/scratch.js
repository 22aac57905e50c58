import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/permc.cjs", import.meta.url));
export const POLICY = ".claude/policy.perm";

const PEAK_MEMORY = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
const BASE = realpathSync(mkdtempSync(join(tmpdir(), "permc-bench-")));
process.on("exit", () => rmSync(BASE, { recursive: true }));

/** A project in which to time programs. Their environment is bare, since variables can slow Node's own start. */
export function createScratch() {
  const home = mkdtempSync(join(BASE, "home-"));
  const root = join(home, "app");
  mkdirSync(join(root, ".claude"), { recursive: true });
  const place = { cwd: root, env: { HOME: home, CLAUDE_PROJECT_DIR: root } };

  function node(args, { input, status = 0 } = {}) {
    const options = { ...place, input, encoding: "utf8", maxBuffer: Infinity, stdio: ["pipe", "pipe", "pipe", "pipe"] };
    const start = performance.now();
    const result = spawnSync(process.execPath, args, options);
    const time = performance.now() - start;
    assert.equal(result.status, status, `${args.join(" ")}: ${String(result.stderr).slice(0, 2000)}`);
    return { time, stdout: result.stdout, megabytes: Number(result.output[3]) / 1024 };
  }

  return {
    root,
    place,
    node,
    write: (file, text) => writeFileSync(join(root, file), text),
    permc: (args, options) => node([CLI, ...args], options),
    /** As `permc`, with `megabytes`. */
    weigh: (args, options) => node(["--require", PEAK_MEMORY, CLI, ...args], options),
  };
}
