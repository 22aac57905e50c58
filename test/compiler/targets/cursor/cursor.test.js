/* Cursor cannot be run here. These payloads have the shapes that its documentation and public reports give. */
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { describeBuild } from "../../../../compiler/cli/build/report.js";
import { compileFile } from "../../../../compiler/cli/policy-file.js";
import { respond } from "../../../../compiler/hook/respond.js";
import { planBuild } from "../../../../compiler/project/build/plan.js";
import { writeFiles } from "../../../../compiler/project/build/write-files.js";
import { memoryHost } from "../../../../runtime/host.js";
import { cursor } from "../../../../runtime/targets/cursor/adapter.js";
import { ROOT, tableOf } from "../../../support/policy.js";
import { createProject } from "../../../support/project.js";

const RULES = `allow bash "npm test *"
ask bash "git push *"
deny bash ["npm publish *", "sudo *"] because "Not here."
deny bash "rm *" except "rm a"
deny read [".env", "./secrets/**"]
allow edit "./src/**"
ask edit "./ci/**"
deny fetch "*.bad.test"
allow mcp "db" "get"
deny mcp "db" "drop"
`;

const event = (name, fields) => ({ hook_event_name: name, cursor_version: "3.11", conversation_id: "c", ...fields });
const tool = (name, input) => event("preToolUse", { tool_name: name, tool_input: input });
const shell = (command) => event("beforeShellExecution", { command, cwd: "", sandbox: false });
const mcp = (name, server) => event("beforeMCPExecution", { tool_name: name, tool_input: "{}", ...server });

describe("the hook", () => {
  const servers = { db: { command: "npx", args: ["db"] }, web: { url: "https://a.test/mcp" } };
  const say = (payload, isBorrowed = false, targets = "[claude, cursor]") => {
    const host = memoryHost({ [`${ROOT}/.cursor/mcp.json`]: JSON.stringify({ mcpServers: servers }) }, ROOT);
    const hook = { table: tableOf(`target ${targets}\nenforce hook\n${RULES}`), directory: `${ROOT}/.claude`, host };
    return JSON.parse(respond(hook, cursor, payload, isBorrowed)).permission;
  };

  test.each([
    [shell("npm test"), "allow"],
    [shell("git -C api push"), "ask"],
    [shell("make"), "ask"],
    [shell("ls && npm publish"), "deny"],
    [tool("Shell", { command: "git push" }), "ask"],
    [tool("Shell", { command: "cat a", working_directory: `${ROOT}/secrets` }), "deny"],
    [event("beforeReadFile", { file_path: `${ROOT}/.env`, content: "" }), "deny"],
    [event("beforeReadFile", { file_path: "/home/user/.cursor/projects/a/terminals/1.txt" }), "allow"],
    [tool("Read", { path: "/etc/hosts" }), "deny"],
    [tool("Grep", { pattern: "a", file_path: `${ROOT}/secrets` }), "deny"],
    [tool("Write", { file_path: `${ROOT}/src/a.ts` }), "allow"],
    [tool("Write", { file_path: `${ROOT}/a.ts` }), "ask"],
    [tool("Write", { file_path: `${ROOT}/ci/a.yml` }), "deny"],
    [tool("Write", { elsewhere: `${ROOT}/src/a.ts` }), "deny"],
    [tool("Delete", { file_path: `${ROOT}/.cursor/hooks.json` }), "deny"],
    [tool("ApplyPatch", "*** Begin Patch\n*** Update File: src/a.ts\n*** Move to: .env"), "deny"],
    [tool("MCP:get", {}), "ask"],
    [mcp("get", { mcp_server_name: "db" }), "allow"],
    [mcp("get", { command: "npx db" }), "allow"],
    [mcp("get", { command: "unknown" }), "ask"],
    [mcp("drop", { url: "https://a.test/mcp" }), "ask"],
    [mcp("drop", { command: "unknown" }), "deny"],
  ])("%j: %s", (payload, permission) => {
    expect(say(payload)).toBe(permission);
  });

  test.each(["claude", "[claude, cursor]"])("with only Claude Code's registration, an ask is a deny: %s", (targets) => {
    const calls = [
      ...["git push", "sudo ls", "make"].map((command) => tool("Shell", { command })),
      tool("MCP:drop", {}),
    ];
    expect(calls.map((it) => say(it, true, targets))).toEqual(["deny", "deny", undefined, "deny"]);
  });
});

describe("a build", () => {
  function builder(files) {
    const project = createProject(files);
    vi.stubEnv("HOME", project.home);
    const build = (head) => {
      project.write(".claude/policy.perm", `${head}\n${RULES}`);
      const compiled = compileFile(project.path(".claude/policy.perm"));
      const plan = planBuild(compiled);
      writeFiles(plan.changes, plan.basis);
      return describeBuild(compiled, plan);
    };
    return { ...project, build };
  }

  test("exports plain denies and no allow, and says that it is untested", () => {
    const project = builder();
    expect(project.build("target cursor")).toContain("untested against the real program");
    const { allow, deny } = JSON.parse(project.read(".cursor/cli.json")).permissions;
    const paths = ["**/.env", "**/.env/**", "secrets", "secrets/**"].flatMap((it) => [`Read(${it})`, `Write(${it})`]);
    const others = [
      "Shell(npm:publish)",
      "Shell(npm:publish *)",
      "Shell(sudo)",
      "WebFetch(*.bad.test)",
      "Mcp(db:drop)",
    ];
    expect([allow, deny.sort()]).toEqual([[], [...paths, ...others].sort()]);
    project.build("target claude\nenforce hook");
    expect(project.has(".cursor")).toBe(false);
  });

  test("keeps the user's entries, and removing it restores them", () => {
    const files = {
      ".cursor/hooks.json": '{ "version": 1, "hooks": { "preToolUse": [{ "command": "./mine" }] } }\n',
      ".cursor/cli.json": '{ "permissions": { "allow": ["Shell(ls)"], "deny": ["Shell(sudo)"] } }\n',
    };
    const project = builder(files);
    project.build("target cursor");
    expect(project.read(".cursor/hooks.json")).toMatch(/\.\/mine[^]*--target cursor/);
    project.build("target claude\nenforce hook");
    for (const [file, text] of Object.entries(files)) expect(project.read(file)).toBe(text);
  });

  test("decides and logs a call once when every registration fires, and blocks it if the hook is gone", () => {
    const project = builder();
    project.build('target [claude, cursor]\nenforce hook log "calls.jsonl"');
    const own = JSON.parse(project.read(".cursor/hooks.json")).hooks;
    const [borrowed] = JSON.parse(project.read(".claude/settings.json")).hooks.PreToolUse[0].hooks;
    const env = { PATH: process.env.PATH, HOME: project.home, CLAUDE_PROJECT_DIR: project.root };
    const fire = (payload, { command } = own[payload.hook_event_name][0]) => {
      const input = `\ufeff${JSON.stringify(payload)}`;
      const { status, stdout } = spawnSync("sh", ["-c", command], { cwd: project.root, env, input });
      return status || JSON.parse(stdout).permission;
    };
    const [push, sudo] = ["git push", "sudo ls"].map((command) => tool("Shell", { command }));
    expect([fire(push, borrowed), fire(push), fire(shell("git push"))]).toEqual([undefined, "ask", "ask"]);
    expect([fire(sudo, borrowed), fire(sudo)]).toEqual([undefined, "deny"]);
    expect(project.read("calls.jsonl").match(/"decision":"\w+"/g)).toEqual(['"decision":"ask"', '"decision":"deny"']);
    rmSync(project.path(".claude/policy.hook.cjs"));
    expect(fire(shell("npm test"))).toBe(2);
  });
});
