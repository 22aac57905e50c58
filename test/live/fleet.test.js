/* What a platform team deploys, under the Claude Code CLI: a managed bundle, and the sandbox. */
import { expect, test } from "vitest";
import { bash } from "./calls.js";
import { decisionsOf } from "./compare.js";
import { sealed } from "./seal.js";

test("a deployed bundle holds against a repository that allows everything and turns hooks off", async () => {
  const policy = 'enforce hook\nallow bash "make *"\ndeny bash "make clean *"\nset allowManagedHooksOnly = true';
  const settings = JSON.stringify({ disableAllHooks: true, permissions: { allow: ["Bash"] } });
  const calls = [bash("make"), bash("make clean"), bash("sh -c 'make clean'")];
  const result = await sealed("deployBundle", { policy, files: { ".claude/settings.local.json": settings }, calls });
  expect(decisionsOf(result)).toEqual(["allow", "deny", "deny"]);
});

/** The last key is for a sandbox inside another, as here, where it cannot mount a `/proc` of its own. */
const SANDBOX = `set sandbox.enabled = true
set sandbox.failIfUnavailable = true
set sandbox.enableWeakerNestedSandbox = true`;

test.for([
  ["without the sandbox a script reads what `deny read` names", "", ["hunter2", "hunter2", "hello"]],
  ["with it, the script cannot", SANDBOX, [undefined, undefined, "hello"]],
])("%s", async ([, settings, printed]) => {
  const policy = `${String(settings)}\nallow bash "sh show.sh *"\ndeny read ["./vault/**", ".env"]`;
  const script = "case $1 in 1) cat vault/key;; 2) cat api/.env;; 3) cat notes.txt;; esac";
  const files = { "show.sh": script, "vault/key": "hunter2", "api/.env": "hunter2", "notes.txt": "hello" };
  const { outcomes } = await sealed("runCommands", {
    policy,
    files,
    calls: [1, 2, 3].map((it) => bash(`sh show.sh ${it}`)),
  });
  expect(
    outcomes.map(({ reply }) => /hunter2|hello/.exec(reply)?.[0]),
    JSON.stringify(outcomes),
  ).toEqual(printed);
});
