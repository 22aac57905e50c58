import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createProject } from "../../../support/project.js";

const [POLICY, SETTINGS] = [".claude/policy.perm", ".claude/settings.json"];
const [TABLE, HOOK] = [".claude/policy.table.json", ".claude/policy.hook.cjs"];

function build(project, policy, path = POLICY, ...flags) {
  project.write(path, policy);
  const result = project.run(["build", path, ...flags]);
  expect(result).toMatchObject({ status: 0, stderr: "" });
  return project;
}

function git(project, ...args) {
  const identity = ["-c", "user.name=a", "-c", "user.email=a@example.test"];
  return spawnSync("git", [...identity, ...args], { cwd: project.root, env: project.env }).status;
}

function commit(project) {
  if (!project.has(".git")) git(project, "init", "-b", "main");
  git(project, "add", "-A");
  expect(git(project, "commit", "-m", "a")).toBe(0);
}

const check = (project, path = POLICY) => project.run(["build", path, "--check"]).status;
const denies = (project) => project.json(SETTINGS).permissions.deny.toSorted();

test("a hook is added to a one-line file and removed again, beside the user's own", () => {
  const mine = { matcher: "Bash", hooks: [{ type: "command", command: "true" }] };
  const text = JSON.stringify({ hooks: { PreToolUse: [mine] }, permissions: { deny: ["Bash(a)"] } });
  const project = build(createProject({ [SETTINGS]: text }), '\ufeffenforce hook\r\ndeny bash "a"');
  expect(build(project, 'deny bash "a"').read(SETTINGS)).toBe(text);
});

describe("a lost table", () => {
  const [OLD, NEW] = ['mode acceptEdits allow bash "old" deny bash "a"', 'deny bash "a"'];
  const start = (policy) => build(createProject({ [SETTINGS]: { permissions: { deny: ["Mine"] } } }), policy);
  const lose = (project) => rmSync(project.path(TABLE));

  test.for([
    ["git", OLD, [commit, lose]],
    ["an earlier commit", OLD, [commit, lose, commit]],
    ["git, when it is damaged", OLD, [commit, (project) => project.write(TABLE, "{")]],
    ["the hook's file", `enforce hook ${OLD}`, [lose]],
  ])("is made up for by %s", ([, policy, steps]) => {
    const project = start(policy);
    for (const step of steps) step(project);
    expect(build(project, NEW).json(SETTINGS)).toEqual({ permissions: { deny: ["Bash(a)", "Mine"] } });
    expect([project.has(HOOK), check(project)]).toEqual([false, 0]);
  });

  test("the hook's file claims nothing in a settings file that does not register it", () => {
    const project = start('enforce hook deny bash "b"');
    lose(project);
    project.write("other.json", { permissions: { deny: ["Bash(b)"] } });
    build(project, NEW, POLICY, "--out", "other.json");
    expect([project.json("other.json").permissions.deny, project.has(HOOK)]).toEqual([["Bash(a)", "Bash(b)"], true]);
  });

  test("with no copy, the hook goes, --check fails on the old mode, and --force drops it", () => {
    const project = start('enforce hook mode acceptEdits disable auto deny bash "a"');
    lose(project);
    project.write(HOOK, "<<<<<<< HEAD");
    expect(build(project, NEW).json(SETTINGS).hooks).toBeUndefined();
    expect([project.has(HOOK), check(project)]).toEqual([false, 1]);
    expect(build(project, NEW, POLICY, "--force").json(SETTINGS)).toEqual({ permissions: { deny: ["Bash(a)"] } });
  });
});

describe("after a merge", () => {
  const policy = (top, bottom) => `${top}\n\n# a\n# b\n# c\n\n${bottom}\n`;

  /** Each branch changes its own end of the policy. */
  function merged({ style = "merge", hook = "", mode = "mode acceptEdits", edit = () => {} } = {}) {
    const project = createProject({ [SETTINGS]: { permissions: { deny: ["Mine"] } } });
    const [top, bottom] = [`${hook} ${mode} allow bash "a" deny bash "b"`, 'allow bash "c" deny bash "d"'];
    commit(build(project, policy(top, bottom)));
    git(project, "switch", "-c", "other");
    edit(build(project, policy(top, 'allow bash "c2" deny bash "d2"')));
    commit(project);
    git(project, "switch", "main");
    commit(build(project, policy(`${hook} allow bash "a2" deny bash "b2"`, bottom)));
    expect(git(project, "-c", `merge.conflictStyle=${style}`, "merge", "other")).toBe(1);
    for (const file of [TABLE, SETTINGS]) expect(project.read(file)).toContain("<<<<<<<");
    return project;
  }

  test.for([
    ["conflicts", {}, () => {}],
    ["conflicts that show the base, and the hook's", { style: "diff3", hook: "enforce hook" }, () => {}],
    ["conflicts, without git", { mode: "" }, (project) => rmSync(project.path(".git"), { recursive: true })],
    ["one side's table", {}, (project) => git(project, "checkout", "--theirs", TABLE)],
  ])("one build settles %s", ([, options, prepare]) => {
    const project = merged(options);
    prepare(project);
    expect(project.run(["build"])).toMatchObject({ status: 0, stderr: "" });
    expect(project.json(SETTINGS).permissions).toEqual({
      allow: ["Bash(a2)", "Bash(c2)"],
      deny: ["Bash(b2)", "Bash(d2)", "Mine"],
    });
    expect(project.has(HOOK) && /^<{7}/m.test(project.read(HOOK))).toBe(false);
    expect(check(project)).toBe(0);
  });

  test("a conflict over a rule that was added by hand is the user's to resolve", () => {
    const edit = (project) =>
      project.write(SETTINGS, project.read(SETTINGS).replace('"Bash(d2)"', '"Bash(d2)", "Bash(by hand)"'));
    const project = merged({ edit });
    const before = project.read(SETTINGS);
    expect(project.run(["build"])).toMatchObject({ status: 2, stderr: expect.stringContaining("merge conflict") });
    expect(project.read(SETTINGS)).toBe(before);
  });
});

describe("two policies for one settings file", () => {
  test.for([
    [POLICY, ".claude/ci.perm"],
    [POLICY, "policies/ci.perm"],
    ["a/policy.perm", "b/policy.perm"],
  ])("%s and %s keep each other's rules, even by force", ([first, second]) => {
    const project = build(createProject(), 'enforce hook allow bash "x" deny bash ["a", "both"]', first);
    build(project, 'deny bash ["b", "both"]', second, "--force");
    expect([check(project, first), check(project, second)]).toEqual([0, 0]);
    build(project, 'deny bash "b"', second);
    expect([denies(project), project.has(HOOK)]).toEqual([["Bash(a)", "Bash(b)", "Bash(both)"], true]);
    build(project, 'deny bash ["b", "both"]', second);
    build(project, "", first, "--force");
    expect(project.json(SETTINGS)).toEqual({ permissions: { deny: ["Bash(b)", "Bash(both)"] } });
  });

  test.for([
    ['deny read ".env*"', /^DENY/],
    ['deny read ".env*" except ".env.example" deny read "b"', /^ALLOW/],
    ['deny read ".env*" except ".env.example" deny read "*.key" except "a.key"', /^ALLOW/],
  ])("one's exception holds only if `%s` has it too", ([other, decision]) => {
    const project = build(createProject(), other, ".claude/ci.perm");
    build(project, 'deny read ".env*" except ".env.example" deny read "a"');
    expect(project.run(["explain", "--settings", "--read", ".env.example"]).stdout).toMatch(decision);
    expect(project.run(["explain", "--settings", "--read", ".env"]).stdout).toMatch(/^DENY/);
    expect([check(project), check(project, ".claude/ci.perm")]).toEqual([0, 0]);
  });
});

describe("what is added by hand", () => {
  function edited(policy, { permissions, ...others }) {
    const project = build(createProject(), policy);
    const settings = project.json(SETTINGS);
    project.write(SETTINGS, { ...settings, ...others, permissions: { ...settings.permissions, ...permissions } });
    return project;
  }

  test.for([
    ["enforce hook", { disableAllHooks: true }, 1],
    ["enforce hook", { disableAllHooks: false }, 0],
    ["", { disableAllHooks: true }, 0],
    ["", { permissions: { defaultMode: "acceptEdits" } }, 1],
    ["", { permissions: { defaultMode: "bypassPermissions" } }, 1],
    ["", { permissions: { defaultMode: "plan" } }, 0],
  ])("under `%s`, --check of %j exits %i, and passes after --force", ([policy, settings, status]) => {
    const project = edited(policy, settings);
    expect(check(project)).toBe(status);
    expect(check(build(project, policy, POLICY, "--force"))).toBe(0);
  });

  test.for([
    ['never allow bash "curl *"', { permissions: { allow: ["Bash(curl -s *)"] } }],
    ['never allow edit "./src/**"', { permissions: { defaultMode: "acceptEdits" } }],
    ['never allow read "//srv/**"', { permissions: { additionalDirectories: ["/srv"] } }],
    ['enforce hook\ndeny bash "cat *" except "cat a"\nnever allow bash "cat b"', { disableAllHooks: true }],
  ])("`%s` is not proved beside %j", ([policy, settings]) => {
    const project = edited(policy, settings);
    expect(project.run(["build"])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("with what else the settings file holds"),
    });
    expect(project.run(["build", "--force"]).stdout).toContain("1 invariant proved");
  });

  test("a kept rule that breaks no `never` leaves it proved", () => {
    const project = edited('never allow bash "curl *"', { permissions: { allow: ["Bash(make)"] } });
    expect(project.run(["build"])).toMatchObject({ status: 0, stdout: expect.stringContaining("1 invariant proved") });
  });
});
