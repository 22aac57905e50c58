/* `permc/sdk` in the real SDK. Random policies go through it too, in equivalence.test.js. */
import { expect, test } from "vitest";
import { bash, read, write } from "./calls.js";
import { decisionsOf } from "./compare.js";
import { sealed } from "./seal.js";

const TEAM = `
  allow bash ["make *", 'ruff "f(x), y"']
  ask bash "make deploy *"
  deny bash "make clean *" because "It takes an hour to rebuild."
  deny read ".env*" except ".env.example"
  allow edit "./src/**"
  directory "../other"`;

const decisions = async (suite) => decisionsOf(await sealed("adapt", suite));

test("every kind of rule and setting arrives, and the model hears why", async () => {
  const cases = [
    [bash("make clean"), "deny"],
    [bash("make"), "allow"],
    [bash('ruff "f(x), y"'), "allow"],
    [bash("make deploy"), "ask"],
    [bash("npm test"), "ask"],
    [read(".env.local"), "deny"],
    [read(".env.example"), "allow"],
    [read("~/other/file.txt"), "allow"],
    [write("src/new.ts"), "allow"],
    [write("packages/api/src/new.ts"), "ask"],
  ];
  const result = await sealed("adapt", { policy: TEAM, calls: cases.map(([call]) => call) });
  expect(decisionsOf(result)).toEqual(cases.map(([, decision]) => decision));
  expect(result.outcomes[0].reply).toContain("It takes an hour to rebuild.");
});

test("the caller's approval runs the call, and their refusal stops it", async () => {
  const { outcomes } = await sealed("adapt", {
    policy: TEAM,
    calls: [write("a.txt", { approve: true }), write("b.txt")],
  });
  expect(outcomes.map(({ reply }) => reply)).toEqual([expect.stringContaining("created"), "Not now."]);
});

test("the project root may have any name", async () => {
  const cwd = "/srv/[a] (b), c*";
  const suite = { policy: 'allow edit "./out/**"', files: { [`${cwd}/README.md`]: "" }, options: { cwd } };
  expect(await decisions({ ...suite, calls: [write(`${cwd}/out/x`), write("/srv/a (b), c/out/x")] })).toEqual([
    "allow",
    "ask",
  ]);
});

test("the caller's rules hold beside the policy's exceptions", async () => {
  const options = { allowedTools: ["Bash(npm test)"], settings: { permissions: { deny: ["Read(.env*)"] } } };
  const calls = [read(".env.example"), bash("npm test"), bash("npm start")];
  expect(await decisions({ policy: TEAM, mode: "dontAsk", options, calls })).toEqual(["deny", "allow", "deny"]);
});

test.for([
  ["a fault in the caller's settings", { options: { settings: { permissions: { disableAutoMode: true } } } }],
  [
    "managed settings",
    { settings: { managed: { allowManagedPermissionRulesOnly: true, allowManagedHooksOnly: true } } },
  ],
])("deny and ask rules hold when Claude Code drops them, for %s", async ([, setup]) => {
  const calls = [bash("make clean"), bash("make deploy"), bash("npm test")];
  expect(await decisions({ ...setup, policy: TEAM, mode: "bypassPermissions", calls })).toEqual([
    "deny",
    "ask",
    "allow",
  ]);
});

test("a policy may be larger than a command line", async () => {
  const policy = Array.from(
    { length: 3000 },
    (_, n) => `allow bash "task-${n} --with-a-rather-long-option-name *"`,
  ).join("\n");
  expect(await decisions({ policy, calls: [bash("task-2999 --with-a-rather-long-option-name")] })).toEqual(["allow"]);
});

test("an authorizer warns of a shadowed callback exactly when the SDK does", async () => {
  const cases = [
    ...["Read", "mcp__tracker", "mcp__tracker__*", "*", "Bash(ls *)", "Bash(*)", ""].map((it) => ({
      allowedTools: [it],
    })),
    ...["acceptEdits", "bypassPermissions", "dontAsk", "auto"].map((permissionMode) => ({ permissionMode })),
    { allowedTools: ["Read"], permissionMode: "bypassPermissions" },
    { allowedTools: ["Write"], disallowedTools: ["Write"] },
    { settings: { permissions: { allow: ["Bash"], defaultMode: "bypassPermissions" } } },
  ];
  const results = await sealed("shadowWarnings", cases);
  expect(results[0].sdk).toEqual(["CLAUDE_SDK_CAN_USE_TOOL_SHADOWED"]);
  expect(results.map(({ permc }) => permc)).toEqual(results.map(({ sdk }) => sdk));
});

test.for([
  ["sh -c 'make clean'", "allow", "deny"],
  ["npm test", undefined, "ask"],
  ["make test", undefined, "allow"],
])("an approved line that the caller's hook rewrites to %s is judged again", async ([command, own, decision]) => {
  const ownHook = { updatedInput: { command }, permissionDecision: own };
  expect(await decisions({ policy: `enforce hook ${TEAM}`, ownHook, calls: [bash("(make)")] })).toEqual([decision]);
});

test("the policy's hook approves no loop that reads what the caller denies", async () => {
  const options = { disallowedTools: ["Read(notes.txt)"] };
  const calls = ["README.md", "notes.txt"].map((file) => bash(`for file in ${file}; do cat $file; done`));
  expect(await decisions({ policy: `enforce hook ${TEAM}`, options, calls })).toEqual(["allow", "ask"]);
});

test("a replaced policy's approvals go, and only the first policy's denials stay", async () => {
  const cases = [
    [bash("make"), "ask"],
    [bash("make clean"), "deny"],
    [bash("npm test"), "allow"],
    [bash("npm test && make"), "ask"],
    [read("notes.txt"), "deny"],
    [read("~/other/file.txt"), "ask"],
    [write("src/new.ts"), "ask"],
  ];
  const suite = {
    policy: TEAM,
    later: ['deny bash "npm *"', 'allow bash ["make clean", "npm test"] deny read "notes.txt"'],
  };
  const result = await sealed("replace", { ...suite, calls: cases.map(([call]) => call) });
  expect(decisionsOf(result)).toEqual(cases.map(([, decision]) => decision));
});

test("an MCP tool that is declared a shell meets the `bash` rules", async () => {
  const tools = { mcp__box__run: { kind: "shell", field: "cmd" } };
  const calls = ["make", "make clean", "npm test", undefined].map((cmd) => ({ tool: "mcp__box__run", input: { cmd } }));
  const result = await sealed("replace", { policy: "", later: [TEAM], tools, calls });
  expect(decisionsOf(result)).toEqual(["allow", "deny", "ask", "deny"]);
});
