/* What `permc build` does to a settings file's hooks. */
import { spawnSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const SETTINGS = ".claude/settings.json";
const HOOK = ".claude/policy.hook.cjs";
const RULE = 'deny bash "a"';
const MINE = { type: "command", command: "node", args: ["mine.cjs"] };

const entryFor = (file) => ({
  matcher: "*",
  hooks: [expect.objectContaining({ type: "command", command: expect.stringContaining(file), onFailure: "block" })],
});

/** Runs the registered line with `sh`, on a call that the policy denies. */
function runLine(project, { settings = SETTINGS, key = "command", env } = {}) {
  const line = project.json(settings).hooks.PreToolUse[0].hooks[0][key];
  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "sh -c a" }, cwd: project.root });
  const options = { input, encoding: "utf8", env: { ...project.env, CLAUDE_PROJECT_DIR: project.root, ...env } };
  return spawnSync("/bin/sh", ["-c", line], options);
}

const DENIED = { status: 0, stdout: expect.stringContaining("deny rule `Bash(a)`") };

function build(project, policy, args = []) {
  project.write(POLICY, policy);
  expect(project.run(["build", ...args])).toMatchObject({ status: 0 });
}

describe("the hook's registration", { timeout: 60_000 }, () => {
  test.for([
    ["project", SETTINGS, HOOK],
    ["local", ".claude/settings.local.json", ".claude/policy.local.hook.cjs"],
    ["user", "~/.claude/settings.json", "~/.claude/policy.hook.cjs"],
    ["managed", "etc/managed.json", "etc/policy.hook.cjs"],
  ])("comes and goes with `enforce hook` in %s scope", ([scope, settings, file]) => {
    const project = createProject();
    const args = ["--scope", scope, ...(scope === "managed" ? ["--out", settings] : [])];
    build(project, `enforce hook ${RULE}`, args);
    const path = scope === "project" ? `\${CLAUDE_PROJECT_DIR}/${file}` : project.path(file);
    expect(project.json(settings).hooks).toEqual({ PreToolUse: [entryFor(path)] });
    expect(runLine(project, { settings })).toMatchObject(DENIED);
    expect(project.read(file)).not.toContain(project.root);
    build(project, RULE, args);
    expect(project.json(settings)).toEqual({ permissions: { deny: ["Bash(a)"] } });
    expect(project.has(file)).toBe(false);
  });

  test("replaces the entry that permc 0.1 wrote", () => {
    const file = `\${CLAUDE_PROJECT_DIR}/${HOOK}`;
    const old = { matcher: "*", hooks: [{ type: "command", command: "node", args: [file], onFailure: "block" }] };
    const project = createProject();
    build(project, `enforce hook ${RULE}`);
    project.write(SETTINGS, { ...project.json(SETTINGS), hooks: { PreToolUse: [old] } });
    build(project, `enforce hook ${RULE}`);
    expect(project.json(SETTINGS).hooks).toEqual({ PreToolUse: [entryFor(file)] });
    expect(project.json(SETTINGS).hooks.PreToolUse[0].hooks[0]).not.toHaveProperty("args");
  });

  test("blocks, and names the cause, with no Node or with a file that is cut short or missing", () => {
    const project = createProject();
    build(project, `enforce hook ${RULE}`);
    const cause = expect.stringMatching(/permc: .*Node 18.*permc build/);
    const expectBlocked = (env) => {
      expect(runLine(project, { env })).toMatchObject({ status: 2, stderr: cause });
      const { status, stdout } = runLine(project, { env, key: "bash" });
      expect([status, JSON.parse(stdout)]).toEqual([
        0,
        { permissionDecision: "deny", permissionDecisionReason: cause },
      ]);
    };
    expectBlocked({ PATH: project.home });
    const text = project.read(HOOK);
    for (const length of [0, 100, text.lastIndexOf("\n}"), text.length - 10]) {
      project.write(HOOK, text.slice(0, length));
      expectBlocked();
    }
    rmSync(project.path(HOOK));
    expectBlocked();
  });

  test("finds a local hook under an odd path, from another folder, and after the project has moved", () => {
    const folder = `it's "$HOME" \`x\``;
    const project = createProject({ [`${folder}/.claude/policy.local.perm`]: `enforce hook ${RULE}` });
    const run = (args) => project.run(["build", ".claude/policy.local.perm", ...args], { cwd: folder }).status;
    expect([run([]), run(["--check"])]).toEqual([0, 0]);
    expect(runLine(project, { settings: `${folder}/.claude/settings.local.json` })).toMatchObject(DENIED);
    renameSync(project.path(`${folder}/.claude`), project.path(".claude"));
    expect(runLine(project, { settings: ".claude/settings.local.json" })).toMatchObject(DENIED);
    expect(project.run(["explain", "--settings", "sh -c a"]).stdout).toContain("Bash(a)");
  });

  test("leaves other hooks as they are, and is written once", () => {
    const hooks = { Stop: [{ hooks: [MINE] }], PreToolUse: [{ matcher: "Bash", hooks: [MINE] }] };
    const project = createProject({ [SETTINGS]: { hooks } });
    build(project, `enforce hook ${RULE}`);
    build(project, 'enforce hook deny bash "b"');
    const own = entryFor(`\${CLAUDE_PROJECT_DIR}/${HOOK}`);
    expect(project.json(SETTINGS).hooks).toEqual({ ...hooks, PreToolUse: [...hooks.PreToolUse, own] });
    build(project, RULE);
    expect(project.json(SETTINGS).hooks).toEqual(hooks);
  });

  test("keeps a hook that someone added to its entry", () => {
    const project = createProject();
    build(project, `enforce hook ${RULE}`);
    const settings = project.json(SETTINGS);
    settings.hooks.PreToolUse[0].hooks.push(MINE);
    project.write(SETTINGS, settings);
    build(project, RULE);
    expect(project.json(SETTINGS).hooks).toEqual({ PreToolUse: [{ matcher: "*", hooks: [MINE] }] });
  });

  test("`--check` fails on a hook that was changed or unregistered, and a build repairs it", () => {
    const project = createProject();
    const damage = [
      [HOOK, ""],
      [SETTINGS, { permissions: { deny: ["Bash(a)"] } }],
    ];
    for (const [file, content] of damage) {
      build(project, `enforce hook ${RULE}`);
      expect(project.run(["build", "--check"]).status).toBe(0);
      project.write(file, content);
      expect(project.run(["build", "--check"]).status).toBe(1);
    }
  });
});
