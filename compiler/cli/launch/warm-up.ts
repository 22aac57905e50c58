/* Part of bundling: runs the everyday commands in a scratch project, then saves the bytecode that they needed. */
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Program } from "./program.js";

const POLICY = `
use std/secrets
let scripts = ["test", "lint"]
allow bash ["npm run {scripts} *", "git {add,commit} *", "make"] # A comment.
ask bash "git push *"
deny bash "git push *" with ["--force", "-f"] because "It rewrites history."
deny read "*.log" except "build.log"
allow edit ["./src/**", "/tmp/**", "~/notes/*.md"]
allow fetch "*.example.com"
allow mcp "tracker" ["get_*", "search"]
test "everyday" {
  expect deny bash "git push -f"
  expect deny read "debug.log"
  expect allow fetch "https://www.example.com/"
}
`;

const RUNS = [
  ["build"],
  ["explain", "npm run test && git status | head -3"],
  ["explain", 'cat "src/a b.ts" $(ls) > /tmp/out; git push -f'],
  ["explain", "--edit", "src/main.ts"],
  ["test"],
  ["check"],
];

async function warmUp(bundles: string): Promise<void> {
  const program = new Program(bundles);
  mkdirSync(".claude");
  for (const addition of ["", 'enforce hook\nallow bash "tsc *"']) {
    writeFileSync(".claude/policy.perm", POLICY + addition);
    for (const args of RUNS) {
      process.argv.splice(2, Infinity, ...args);
      program.run(createRequire(join(bundles, "permc.cjs")));
      setImmediate(() => {});
      await once(process, "beforeExit");
    }
  }
  program.writeCache();
  process.exitCode = 0;
}

void warmUp(process.argv[2] ?? "");
