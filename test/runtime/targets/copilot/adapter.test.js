import { describe, expect, test } from "vitest";
import { respond } from "../../../../compiler/hook/respond.js";
import { memoryHost } from "../../../../runtime/host.js";
import { copilot } from "../../../../runtime/targets/copilot/adapter.js";
import { ROOT, tableOf } from "../../../support/policy.js";

const RULES = `allow bash ["make *", "git fetch *", "curl *"]
ask bash "git push *"
deny read [".env", "./secrets/**"]
allow edit "./src/**"
allow fetch "*.example.com"
allow mcp "db"
deny mcp "db" ["drop_all", "${"x".repeat(70)}"]
deny agent "deploy"
`;
const FILES = {
  [`${ROOT}/.env`]: "",
  [`${ROOT}/secrets/a.txt`]: "",
  [`${ROOT}/src/a.ts`]: "",
  [`${ROOT}/my docs/a.md`]: "",
};
const TABLE = tableOf(`target copilot\n${RULES}`);

function answer(
  toolName,
  toolArgs,
  { args = [], files, table = TABLE, isBorrowed = false, directory = `${ROOT}/.claude` } = {},
) {
  const caller = args && { "/proc/self/status": "PPid:\t7", "/proc/7/cmdline": ["copilot", ...args, ""].join("\0") };
  const host = memoryHost({ ...FILES, ...caller, ...files }, ROOT);
  const payload = isBorrowed ? { tool_name: toolName, tool_input: toolArgs } : { toolName, toolArgs };
  return JSON.parse(respond({ table, directory, host }, copilot, { ...payload, cwd: ROOT }, isBorrowed) || "{}");
}
const decision = (...args) => answer(...args).permissionDecision;
const bash = (command, options) => decision("bash", { command }, options);

test.each([
  ["bash", { command: "make" }, "allow"],
  ["bash", '{"command":"git push"}', "ask"],
  ["bash", { command: "cat ~/notes" }, "ask"],
  ["bash", {}, "deny"],
  ["view", { path: ".env", file_path: "src/a.ts" }, "deny"],
  ["view", { path: "~/../.env" }, "deny"],
  ["create", { path: "src/b.ts" }, "allow"],
  ["edit", { path: ".github/hooks/permc.json" }, "ask"],
  ["apply_patch", "*** Update File: src/a.ts\n*** Move to: secrets/b", "deny"],
  ["apply_patch", { input: "*** Add File: src/b.ts" }, "allow"],
  ["apply_patch", "nothing", "deny"],
  ["grep", { paths: ["src", "secrets"] }, "deny"],
  ["rg", { paths: "src .env" }, "deny"],
  ["grep", { paths: `${ROOT}/my docs` }, "allow"],
  ["grep", { glob: "*.txt" }, "deny"],
  ["grep", { glob: "*.ts .env" }, "deny"],
  ["grep", { glob: "*.{ts,md}" }, "allow"],
  ["glob", { paths: "/etc" }, "ask"],
  ["web_fetch", { url: "https://a.example.com/" }, "allow"],
  ["task", { agent_type: "deploy" }, "deny"],
  ["db-get", {}, "allow"],
  ["read_bash", {}, undefined],
  ["ask_user", {}, undefined],
  ["new_tool", {}, "ask"],
])("%s %j: %s", (tool, input, expected) => expect(decision(tool, input)).toBe(expected));

test("splits the name of an MCP tool by the servers that are configured", () => {
  const servers = (...names) => JSON.stringify({ mcpServers: Object.fromEntries(names.map((it) => [it, {}])) });
  const files = { [`${ROOT}/.mcp.json`]: servers("db") };
  const args = ["--additional-mcp-config", servers("db.admin")];
  expect([{}, { files }, { files, args }].map((it) => decision("db-admin-get", {}, it))).toEqual([
    "ask",
    "allow",
    "ask",
  ]);
  expect(decision("db-drop-all", {}, { files })).toBe("deny");
  expect(decision(`db-${"x".repeat(61)}`, {})).toBe("ask");
});

test("leaves guarded files out of a search, even where it is no target", () => {
  const borrowed = { table: tableOf(`enforce hook\n${RULES}`), isBorrowed: true };
  const modifiedArgs = { pattern: "a", glob: "!{.env,secrets}" };
  expect(answer("grep", { pattern: "a" })).toMatchObject({ permissionDecision: "allow", modifiedArgs });
  expect(answer("Grep", { pattern: "a" }, borrowed)).toEqual({ modifiedArgs });
});

describe("the user's own denies", () => {
  test.each([
    [["--deny-tool", "shell(ls)", "shell(make:*)"], "bash", { command: "cd src && /usr/bin/make a" }],
    [["--deny-tool=write,shell(git fetch)"], "bash", { command: "git -C src fetch" }],
    [["--deny-tool", "shell"], "bash", { command: "make" }],
    [["--deny-tool", "write(a.ts)"], "edit", { path: "src/a.ts" }],
    [["--deny-tool", "read(./src)"], "view", { path: "src/a.ts" }],
    [["--deny-tool", "db"], "db-get", {}],
    [["--deny-tool", "db(get)"], "db-get", {}],
    [["--deny-url", "https://a.example.com/x"], "web_fetch", { url: "https://a.example.com/x" }],
    [["--deny-url=*.example.com"], "bash", { command: "make URL=https://example.com/" }],
  ])("%j is not approved over", (args, tool, input) => {
    expect([decision(tool, input), decision(tool, input, { args })]).toEqual(["allow", undefined]);
  });

  test("do not become questions, and stop nothing else", () => {
    const args = ["-p", "explain --deny-tool shell", "--deny-tool", "shell(git push)", "--allow-tool", "shell"];
    expect([bash("git push", { args }), bash("git fetch", { args })]).toEqual(["deny", "allow"]);
  });

  test("are read from settings with comments", () => {
    const text = '\ufeff{\r\n"deniedUrls": [ // see [1]\r\n"https://b.test", /* "c.example.com" */ "a.example.com"] }';
    const fetch = (url) => decision("web_fetch", { url }, { files: { "/home/user/.copilot/settings.json": text } });
    expect([fetch("https://a.example.com"), fetch("https://c.example.com")]).toEqual([undefined, "allow"]);
  });

  test("nothing is approved where they cannot be read", () => {
    const files = { "/etc/github-copilot/managed-settings.json": '{"permissions":{"deny":["Shell(a)"]}}' };
    expect([bash("make", { args: null }), bash("make", { files })]).toEqual([undefined, undefined]);
  });
});

test("a borrowed registration answers unless Copilot can load its own", () => {
  const own = (text) => ({ isBorrowed: true, files: { [`${ROOT}/.github/hooks/permc.json`]: text } });
  const text = '{"bash": "node policy.hook.cjs --target copilot"}';
  expect([text, `${text}<<<`].map((it) => decision("Read", { path: ".env" }, own(it)))).toEqual([undefined, "deny"]);
});

test("a user's hook leaves what it does not cover to a project's", () => {
  const users = { directory: "/home/user/.claude", table: { ...TABLE, scope: "user" } };
  const files = { [`${ROOT}/.github/hooks/permc.json`]: "{}" };
  expect([bash("cargo build", users), bash("cargo build", { ...users, files })]).toEqual(["ask", undefined]);
  expect(bash("git push", { ...users, files })).toBe("ask");
});
