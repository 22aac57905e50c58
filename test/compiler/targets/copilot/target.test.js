import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { entryReader } from "../../../../compiler/project/replay/records.js";
import { exportingProject } from "../../../support/targets.js";

const RULES = 'allow bash "make *"\ndeny fetch ["a.test", "*.b.test"]\ndeny fetch "c.test" when mode = plan';

test("a project's registration runs the hook, denies without one, and goes with the target", () => {
  const project = exportingProject({ ".github/workflows/a.yml": "" });
  project.build(`target copilot\n${RULES}`);
  const [{ bash }] = project.json(".github/hooks/permc.json").hooks.preToolUse;
  expect(bash).not.toContain(project.root);
  const decide = (input) => {
    const env = { ...project.env, COPILOT_PROJECT_DIR: project.root };
    return JSON.parse(spawnSync("sh", ["-c", bash], { input, env, encoding: "utf8" }).stdout).permissionDecision;
  };
  const request = JSON.stringify({ toolName: "bash", toolArgs: { command: "cargo build" }, cwd: project.root });
  expect([decide(request), decide("{")]).toEqual(["ask", "deny"]);
  project.write(".claude/policy.hook.cjs", "");
  expect(decide(request)).toBe("deny");
  project.build('allow bash "make *"');
  expect([".github/hooks", ".github/workflows/a.yml"].map(project.has)).toEqual([false, true]);
});

test("a user's policy adds only plain hosts to the user's denied URLs", () => {
  const own = '// mine\n{\n  "deniedUrls": [\n    "https://a.test" // why\n  ]\n}\n';
  const project = exportingProject({ "~/.copilot/settings.json": own }, "user");
  project.build(`target copilot\n${RULES}`);
  expect(project.read("~/.copilot/settings.json").match(/[\w:/*.]+\.test/g)).toEqual([
    "https://a.test",
    "http://a.test",
  ]);
  expect(project.read("~/.copilot/hooks/permc.json")).toContain(project.path("~/.claude/policy.hook.cjs"));
  expect(project.build().changes).toEqual([]);
  project.build('allow bash "make *"');
  expect([project.read("~/.copilot/settings.json"), project.has("~/.copilot/hooks")]).toEqual([own, false]);
});

test("reads the calls of a transcript", () => {
  const started = (data) => ({ type: "tool.execution_start", data });
  const read = entryReader();
  const entries = [
    { type: "session.start", data: { context: { cwd: "/app", gitRoot: "/app" } } },
    started({ toolName: "bash", arguments: { command: "make" } }),
    { type: "tool.execution_complete", data: { success: false } },
    started({ toolName: "apply_patch", arguments: "*** Add File: a" }),
    started({ toolName: "my-db-get-x", arguments: {}, mcpServerName: "my-db", mcpToolName: "get-x" }),
  ].map((record) => read(JSON.stringify(record)));
  expect(entries.flatMap(({ cwd, calls }) => calls.map(({ call, target }) => [target, cwd, call]))).toEqual([
    ["copilot", "/app", { tool: "bash", input: { command: "make" } }],
    ["copilot", "/app", { tool: "apply_patch", input: { input: "*** Add File: a" } }],
    ["copilot", "/app", { tool: "mcp__my-db__get-x", input: {} }],
  ]);
});
