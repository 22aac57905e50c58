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
  const harmless = [
    "rm src/kept.ts",
    "cd src && unlink kept.ts",
    "rm run.log dist/a.js",
    "echo a > b.txt; rm b.txt",
    "touch b.txt; rm b.txt",
    "cp src/new.ts b.txt; rm b.txt",
    "go build -o server . && ./server; rm server",
    "mv src/new.ts /tmp/a; make; mv /tmp/a src/new.ts; rm -f /tmp/a",
    "mv run.log dist/ && rm -rf dist",
    'T=$(mktemp -d /tmp/a.XXXX); rm -rf "$T"',
    "sort src/new.ts > b.txt",
    "find . -name __pycache__ -not -path './.venv/*' -exec rm -rf {} +",
    "find src -iname '*.pyc' -mtime +1 -delete",
  ];
  const losing = [
    "mv src tmp && rm -rf tmp",
    "mkdir bak && mv src/* bak/ && rm -rf bak",
    "mv src/new.ts dist/ && rm -rf dist",
    "sort src/new.ts > src/new.ts",
    "sort < src/new.ts > src/new.ts",
    "find src -name node_modules -prune -o -type f -exec rm {} +",
    "find src -name '*.pyc' -o -delete",
    "find src -delete -name '*.pyc'",
    "find src -not -name '*.pyc' -delete",
    "find src -name '*.pyc' -o -print0 | xargs -0 rm",
    "rm src/new.ts",
    "rm src/*.ts",
    "mv src/new.ts b.txt; rm b.txt",
    ": > src/new.ts; rm src/new.ts",
  ];
  expect([harmless.map(decide), losing.map(decide)]).toEqual([harmless.map(() => "allow"), losing.map(() => "ask")]);
});
