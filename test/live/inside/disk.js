import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { filesOf, world } from "../../conformance/world.js";

/** Fills the seal's empty root with a suite's world, and moves into its project. */
export function layOut(suite) {
  for (const [path, text] of filesOf(suite)) put(path, text);
  for (const [path, target] of Object.entries(world.symlinks)) symlinkSync(target, path);
  for (const root of world.gitRepositories) execFileSync("git", ["init", "--quiet", "--initial-branch=main", root]);
  process.chdir(world.cwd);
}

export function put(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
