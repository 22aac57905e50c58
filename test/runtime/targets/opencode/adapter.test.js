import { expect, test } from "vitest";
import { respond } from "../../../../compiler/hook/respond.js";
import { memoryHost } from "../../../../runtime/host.js";
import { opencode } from "../../../../runtime/targets/opencode/adapter.js";
import { ROOT, tableOf } from "../../../support/policy.js";

const table = tableOf(`target opencode
allow bash "make *"
deny bash "make *" when agent = "reviewer"
ask bash "git push *"
deny read [".env", "./src/key", "~/.ssh/**"]
allow edit "./src/**"
ask edit "./infra/**"
allow mcp "db"
allow tool "my_tool"
deny agent "deploy"
deny skill "ship"
`);
const host = memoryHost({ [`${ROOT}/.env`]: "", [`${ROOT}/src/key`]: "", [`${ROOT}/src/a.ts`]: "" }, ROOT);

function answer(tool, input, more) {
  const payload = { tool, input, cwd: ROOT, servers: ["db", "db.admin"], ...more };
  return JSON.parse(respond({ table, directory: `${ROOT}/.claude`, host }, opencode, payload, false));
}

test.each([
  ["bash", { command: "make" }, "allow"],
  ["shell", { command: "git push" }, "ask"],
  ["shell", { command: "cargo build" }, "uncovered"],
  ["shell", {}, "deny"],
  ["bash", { command: "cat key", workdir: "src" }, "deny"],
  ["shell", { command: "cat id", workdir: "~/.ssh" }, "deny"],
  ["shell", { command: "make", workdir: "/opt/a b" }, "uncovered"],
  ["read", { filePath: ".env" }, "deny"],
  ["read", { path: "~/.ssh/id" }, "deny"],
  ["read", { path: "/home/user/.local/share/opencode/tool-output/a" }, "allow"],
  ["write", { filePath: "src/b.ts", path: "infra/b" }, "ask"],
  ["edit", { path: "opencode.json" }, "ask"],
  ["apply_patch", { patchText: "*** Add File: src/b.ts" }, "allow"],
  ["patch", { patchText: "*** Add File: src/b.ts\n*** Add File: ~/.ssh/b" }, "deny"],
  ["grep", { include: "k*" }, "deny"],
  ["task", { subagent_type: "deploy" }, "deny"],
  ["subagent", { agent: "deploy" }, "deny"],
  ["skill", { id: "ship" }, "deny"],
  ["db_get_x", {}, "allow"],
  ["db_admin_get", {}, "uncovered"],
  ["my_tool", {}, "allow"],
  ["opencode_session_move", {}, "deny"],
  ["question", {}, "allow"],
])("%s %j: %s", (tool, input, expected) => expect(answer(tool, input).decision).toBe(expected));

test("passes the subagent on", () => {
  expect(answer("bash", { command: "make" }, { agent: "reviewer" }).decision).toBe("deny");
});

test.each([
  ["> infra/a", true],
  ["export A=1 > infra/a", true],
  ["cd /etc", true],
  ["f () { :; } > infra/a", true],
  ["cd src && git push", false],
  ["git push", false],
])("%j is given a command to ask about: %s", (command, isGiven) => {
  expect(answer("bash", { command, workdir: "." }).changes).toEqual(
    isGiven ? { command: `true; ${command}` } : undefined,
  );
});

test("leaves guarded files out of a search", () => {
  expect(answer("grep", { pattern: "a" }).changes).toEqual({ include: "!{.env,key}" });
  expect(answer("bash", { command: "grep -r a .", workdir: "src" }).changes).toEqual({
    command: "grep --exclude=key -r a .",
  });
});
