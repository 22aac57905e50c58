/* What `permc build` does to a settings file's hooks. */
import { describe, expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const SETTINGS = ".claude/settings.json";
const HOOK = ".claude/policy.hook.cjs";
const RULE = 'deny bash "a"';
const MINE = { type: "command", command: "node", args: ["mine.cjs"] };

const entryFor = (file) => ({
  matcher: "*",
  hooks: [{ type: "command", command: "node", args: [file], onFailure: "block" }],
});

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
    const path = file.startsWith(".claude/") ? `\${CLAUDE_PROJECT_DIR}/${file}` : project.path(file);
    expect(project.json(settings).hooks).toEqual({ PreToolUse: [entryFor(path)] });
    expect(project.read(file)).not.toContain(project.root);
    build(project, RULE, args);
    expect(project.json(settings)).toEqual({ permissions: { deny: ["Bash(a)"] } });
    expect(project.has(file)).toBe(false);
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
