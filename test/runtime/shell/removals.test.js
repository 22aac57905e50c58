import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { createEngine } from "../../../runtime/index.js";
import { bash } from "../../support/hook.js";
import { tableOf } from "../../support/policy.js";
import { createProject } from "../../support/project.js";

test("removing a file loses data only if git has no copy, and the file is no throw-away", () => {
  const project = createProject({ "src/kept.ts": "", "src/new.ts": "", "run.log": "", "dist/a.js": "" });
  for (const args of [["init"], ["add", "src/kept.ts"]])
    execFileSync("git", args, { cwd: project.root, env: project.env });
  const table = tableOf("enforce hook ask bash all that destroys");
  const engine = createEngine(table, { cwd: project.root, home: project.env.HOME });
  const decide = (command) => engine.decide(bash(command), { mode: "bypassPermissions" }).decision;
  const harmless = ["rm src/kept.ts", "cd src && unlink kept.ts", "rm run.log dist/a.js", "echo a > b.txt; rm b.txt"];
  const losing = ["rm src/new.ts", "rm src/*.ts", "mv src/new.ts b.txt; rm b.txt", ": > src/new.ts; rm src/new.ts"];
  expect([harmless.map(decide), losing.map(decide)]).toEqual([harmless.map(() => "allow"), losing.map(() => "ask")]);
});
