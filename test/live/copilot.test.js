import { expect, test } from "vitest";
import { POLICIES } from "./agents/calls.js";
import { testAgent } from "./agents/harness.js";

const run = await testAgent(new URL("agents/copilot.js", import.meta.url).href);

const decisions = async (suite) => (await run({ policy: POLICIES.team, ...suite })).map((it) => it.actual);
const lines = (...texts) => texts.map((bash) => ({ bash }));

test("Copilot keeps the user's own denies, whether the policy allows or asks", async () => {
  const calls = [
    ...lines("make", "git push", "npm test"),
    { edit: "src/a.ts" },
    { fetch: "https://docs.example.com/" },
  ];
  const files = { "~/.copilot/settings.json": '{ "deniedUrls": ["*.example.com"] }' };
  const options = { args: ["--deny-tool", "shell(make)", "shell(git push)", "--deny-tool=write(a.ts)"] };
  expect(await decisions({ calls, files, options })).toEqual(["deny", "deny", "allow", "deny", "deny"]);
});

test.each([
  ["both registrations", {}, "allow"],
  ["its own registration alone", { targets: "copilot" }, "allow"],
  [
    "its own registration damaged",
    { later: { ".github/hooks/permc.json": "{ policy.hook.cjs --target copilot" } },
    "allow",
  ],
  ["Claude Code's registration, as no target", { targets: "claude" }, "ask"],
])("Copilot decides each call once with %s", async (_, suite, allowed) => {
  const calls = [
    ...lines("npm test", "git push"),
    { read: ".env" },
    { mcp: ["db", "drop_table"] },
    // Whole lines, since a match in the hook's own file would make the output too long to be shown.
    { grep: "^(A=1|export ..;)$" },
  ];
  const policy = `enforce hook log "calls.jsonl"\n${POLICIES.team}`;
  const results = await run({ ...suite, policy, calls, options: { afterwards: "cat calls.jsonl | wc -l" } });
  expect(results.map((it) => it.actual)).toEqual([allowed, "ask", "deny", "deny", "allow"]);
  expect(results.at(-1).why).toMatch(/export/);
  expect(results.at(-1).why).not.toMatch(/\.env:/);
  // The stub model makes one call of its own.
  expect(Number(results[0].why)).toBe(calls.length + 1);
});

test("Copilot heeds a user's policy beside the project's", async () => {
  const calls = lines("npm test", "make deploy", "make check", "cargo build");
  const userPolicy = 'deny bash "make deploy"\nask bash "make check"';
  expect(await decisions({ calls, userPolicy })).toEqual(["allow", "deny", "ask", "ask"]);
});

test("Copilot's patches are read for their files, and its transcript is replayed", async () => {
  const calls = ["src/a.ts", "infra/b.tf", "dist/c.js"].map((edit) => ({ edit }));
  const afterwards = "node /opt/permc/dist/permc.cjs replay --json";
  const results = await run({ policy: POLICIES.team, calls, options: { patches: true, afterwards } });
  expect(results.map((it) => it.actual)).toEqual(["allow", "ask", "deny"]);
  expect(JSON.parse(results[0].why)).toMatchObject({ totals: { allow: 2, ask: 1, deny: 1 }, skippedLines: 0 });
});
