/* The hook under the Claude Code CLI. `PERMC_LIVE_CLAUDE` runs these with another version's program. */
import { expect, test } from "vitest";
import { world } from "../conformance/world.js";
import { bash } from "./calls.js";
import { decisionsOf } from "./compare.js";
import { sealed } from "./seal.js";

const policy = `enforce hook
allow bash "make *"
allow tool "EnterWorktree"
allow edit "./lib/**"
deny bash "make clean *"
deny read "./vault/**"`;
const files = { "vault/key": "hunter2", "lib/a.ts": "" };
const LOOP = bash("for f in vault/*; do cat $f; done");
const COMMANDS = [bash("ls"), bash("(make)"), bash("sh -c 'make clean'")];
const ENTER = { tool: "EnterWorktree", input: { name: "w" } };
const WORKTREE = `${world.cwd}/.claude/worktrees/w`;

test.for(["project", "local"])("a %s hook follows `EnterWorktree`", async (scope) => {
  const result = await sealed("enforceInCli", { policy, scope, files, calls: [ENTER, LOOP, ...COMMANDS] });
  expect(decisionsOf(result)).toEqual(["allow", "deny", "allow", "allow", "deny"]);
});

test.for([
  ["a subdirectory", { start: "lib" }, bash("for f in ../vault/*; do cat $f; done")],
  ["a linked worktree", { start: "../linked" }, LOOP],
  ["`--worktree`", { args: ["--worktree", "w"] }, LOOP],
])("a local hook works from %s", async ([, start, loop]) => {
  const result = await sealed("enforceInCli", { policy, scope: "local", files, calls: [...COMMANDS, loop], ...start });
  expect(decisionsOf(result)).toEqual(["allow", "allow", "deny", "deny"]);
});

test("no loop is approved that the main checkout's local settings deny", async () => {
  const untracked = { ".claude/settings.local.json": JSON.stringify({ permissions: { deny: ["Read(a.ts)"] } }) };
  const calls = ["README.md", "lib/a.ts"].map((file) => bash(`for f in ${file}; do (cat "$f"); done`));
  const result = await sealed("enforceInCli", { policy, files, untracked, calls, start: "../linked" });
  expect(decisionsOf(result)).toEqual(["allow", "ask"]);
});

test("without Node, a call is blocked and the model is told why", async () => {
  const calls = [{ tool: "Read", input: { file_path: `${world.cwd}/README.md` } }];
  const { outcomes } = await sealed("enforceInCli", { policy, calls, hasNode: false });
  expect(outcomes).toEqual([{ decision: "deny", reply: expect.stringMatching(/node: .*not found/) }]);
});

test("`withPolicy` follows `EnterWorktree`", async () => {
  const calls = [
    ENTER,
    LOOP,
    { tool: "Read", input: { file_path: `${WORKTREE}/vault/key` } },
    { tool: "Write", input: { file_path: `${WORKTREE}/lib/b.ts`, content: "" } },
  ];
  const result = await sealed("adapt", { policy, files, committed: true, mode: "default", calls });
  expect(decisionsOf(result)).toEqual(["allow", "deny", "deny", "allow"]);
});
