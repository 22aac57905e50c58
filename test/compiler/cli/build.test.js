import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const SETTINGS = ".claude/settings.json";
const TABLE = ".claude/policy.table.json";

function built(policy, files = {}) {
  const project = createProject({ [POLICY]: policy, ...files });
  expect(project.run(["build"])).toMatchObject({ status: 0, stderr: "" });
  return project;
}

describe("what it says of the hook", () => {
  test("the lines that leave the settings for the hook are told from those that are dropped", () => {
    const kept = 'deny bash "git push *" with "-f"';
    const project = built(`${kept} deny bash "make clean"`);
    project.write(POLICY, `enforce hook ${kept}`);
    expect(project.run(["build"]).stdout.split("\n").slice(1)).toEqual([
      "  - deny  Bash(make clean)",
      "The hook now holds these rules, so they leave the settings and still apply:",
      "  - deny  Bash(git push * -f)",
      "  - deny  Bash(git push * -f *)",
      "",
    ]);
  });

  test("a standard file's hook-only rules are counted, and the user's own are shown", () => {
    const project = built("enforce hook use std/dev\nask bash all that sends");
    expect(project.run(["build"]).stdout.split("\n").slice(2)).toEqual([
      expect.stringMatching(/^ {2}std\/dev.perm {2}\d+ rules, shown by `permc std dev`$/),
      "  .claude/policy.perm:2  ask bash all that sends",
      "",
    ]);
  });
});

describe("what it writes", () => {
  test("the settings and the table, the same in any folder", () => {
    const [a, b] = [1, 2].map(() => built('mode plan allow bash "make *" deny read ".env"'));
    expect(a.json(SETTINGS)).toEqual({
      permissions: { allow: ["Bash(make *)"], deny: ["Read(**/.env)"], defaultMode: "plan" },
    });
    expect(a.read(TABLE)).toBe(b.read(TABLE));
    expect(a.run(["build", "--check"]).status).toBe(0);
  });

  test.each([
    [[".claude/policy.local.perm"], ".claude/settings.local.json"],
    [["--scope", "local"], ".claude/settings.local.json"],
    [["--scope", "user"], "~/.claude/settings.json"],
    [["--scope", "managed", "--out", "out/managed.json"], "out/managed.json"],
  ])("build %j writes %s", (args, file) => {
    const project = createProject({ [POLICY]: 'deny bash "a"', ".claude/policy.local.perm": 'deny bash "a"' });
    expect(project.run(["build", ...args]).status).toBe(0);
    expect(project.json(file)).toEqual({ permissions: { deny: ["Bash(a)"] } });
    expect(project.has(SETTINGS)).toBe(false);
  });

  test("--out - prints and writes nothing", () => {
    const project = createProject({ [POLICY]: 'deny bash "a"', "src/a": "" });
    expect(JSON.parse(project.run(["build", "--out", "-"], { cwd: "src" }).stdout)).toEqual({
      permissions: { deny: ["Bash(a)"] },
    });
    expect([SETTINGS, TABLE].filter(project.has)).toEqual([]);
  });

  test.each([true, false])("it goes through a symlink (target exists: %s)", (exists) => {
    const project = createProject({ [POLICY]: 'deny bash "a"', ...(exists && { "real.json": {} }) });
    symlinkSync("../real.json", project.path(SETTINGS));
    project.run(["build"]);
    expect(lstatSync(project.path(SETTINGS)).isSymbolicLink()).toBe(true);
    expect(project.json("real.json").permissions.deny).toEqual(["Bash(a)"]);
  });

  test("--watch builds again when a used file changes", async () => {
    const project = createProject({ [POLICY]: 'use "more.perm"', ".claude/more.perm": 'deny bash "a"' });
    const child = spawn(process.execPath, [CLI, "build", "--watch"], { cwd: project.root, env: project.env });
    onTestFinished(() => child.kill());
    const denies = (deny) => vi.waitFor(() => expect(project.json(SETTINGS).permissions.deny).toEqual(deny), 30_000);
    await denies(["Bash(a)"]);
    project.write(".claude/more.perm", 'deny bash "other"');
    await denies(["Bash(other)"]);
    const failed = once(
      child.stderr.filter((chunk) => String(chunk).includes("later.perm")),
      "data",
    );
    project.write(".claude/more.perm", 'use "later.perm"');
    await failed;
    // Written until it is seen, since polling starts a moment after the error is printed.
    const isSeen = () => {
      project.write(".claude/later.perm", 'deny bash "later"');
      expect(project.json(SETTINGS).permissions.deny).toEqual(["Bash(later)"]);
    };
    await vi.waitFor(isSeen, { timeout: 30_000, interval: 500 });
  });
});

describe("what it owns", () => {
  test("other keys, their order, the indentation and the line ends stay", () => {
    const before =
      '\ufeff{\r\n\t"z": 1.0,\r\n\t"permissions": {\r\n\t\t"deny": [\r\n\t\t\t"Mine"\r\n\t\t]\r\n\t},\r\n\t"a": ["\\u00e9"]\r\n}';
    const project = built('deny bash "a"', { [SETTINGS]: before });
    expect(project.read(SETTINGS)).toBe(before.replace('"Mine"', '"Bash(a)",\r\n\t\t\t"Mine"'));
  });

  test("what another policy also wrote stays, and so does its hook", () => {
    const project = built('enforce hook disable auto deny bash "a"', {
      ".claude/ci.perm": 'disable auto deny bash ["a", "b"]',
    });
    const before = project.json(SETTINGS);
    project.run(["build", ".claude/ci.perm"]);
    project.write(".claude/ci.perm", "");
    project.run(["build", ".claude/ci.perm"]);
    expect(project.json(SETTINGS)).toEqual(before);
    project.write(".claude/ci.perm", "enforce hook");
    expect(project.run(["build", ".claude/ci.perm"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("another policy"),
    });
  });

  test("a value of the policy's that was changed by hand is restored, and reported", () => {
    const project = built("mode plan");
    project.write(SETTINGS, { permissions: { defaultMode: "dontAsk" } });
    expect(project.run(["build"]).stdout).toContain('- set   defaultMode = "dontAsk"');
    expect(project.json(SETTINGS).permissions.defaultMode).toBe("plan");
  });

  test("the report masks a secret, and names a setting that Claude Code ignores", () => {
    const { stdout } = createProject({ [POLICY]: 'mode bypassPermissions allow bash "PGPASSWORD=hunter2 psql *"' }).run(
      ["build"],
    );
    expect(stdout).toContain("Bash(PGPASSWORD=[redacted] psql *)");
    expect(stdout).toContain('ignores defaultMode = "bypassPermissions" in project settings');
  });

  test("what leaves the policy leaves the settings, and what was added by hand stays", () => {
    const project = built('mode plan directory "../a" allow bash ["a", "b"]');
    const settings = project.json(SETTINGS);
    settings.permissions.allow.push("Bash(mine)");
    project.write(SETTINGS, settings);
    project.write(POLICY, 'allow bash "a"');
    expect(project.run(["build"]).stdout).toMatch(/- allow Bash\(b\)[^]*Kept 1 entry[^]*Bash\(mine\)/);
    expect(project.json(SETTINGS)).toEqual({ permissions: { allow: ["Bash(a)", "Bash(mine)"] } });
    expect(project.run(["build", "--check"]).status).toBe(1);
    project.run(["build", "--force"]);
    expect(project.json(SETTINGS)).toEqual({ permissions: { allow: ["Bash(a)"] } });
  });

  test("a build to another file does not make it forget this one", () => {
    const project = built('allow bash ["a", "b"]', { "other.json": { permissions: { allow: ["Bash(b)"] } } });
    project.write(POLICY, 'allow bash "a"');
    project.run(["build", "--out", "other.json"]);
    project.run(["build"]);
    expect(project.json("other.json").permissions.allow).toEqual(["Bash(a)", "Bash(b)"]);
    expect(project.json(SETTINGS).permissions.allow).toEqual(["Bash(a)"]);
  });

  test("exceptions cancel no kept rule, and kept negations no rule of the policy", () => {
    const project = built('deny read ".env*" except ".env.example" deny read "a.key"', {
      [SETTINGS]: { permissions: { deny: ["Read(*.example)", "Read(*.key)", "Read(!a.key)"] } },
    });
    for (const path of [".env.example", "a.key", "b.key"]) {
      expect(project.run(["explain", "--settings", "--read", path]).stdout).toMatch(/^DENY/);
    }
  });

  test("the user's own value for a key is replaced only by force", () => {
    const project = createProject({ [POLICY]: "mode plan", [SETTINGS]: { permissions: { defaultMode: "dontAsk" } } });
    expect(project.run(["build"])).toMatchObject({ status: 1, stderr: expect.stringContaining("settings-conflict") });
    project.run(["build", "--force"]);
    expect(project.json(SETTINGS).permissions.defaultMode).toBe("plan");
  });

  test("--check fails on drift and writes nothing; a deny added by hand is no drift", () => {
    const project = built('allow bash "a" deny bash "b"');
    project.write(SETTINGS, { permissions: { allow: ["Bash(a)"], deny: ["Mine", "Bash(b)"] } });
    project.write(TABLE, project.read(TABLE).replaceAll("\n", "\r\n"));
    expect(project.run(["build", "--check"]).status).toBe(0);
    project.write(SETTINGS, { permissions: { allow: ["Bash(a)"] } });
    expect(project.run(["build", "--check"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("+ deny  Bash(b)"),
    });
    expect(project.json(SETTINGS).permissions.deny).toBeUndefined();
  });
});

describe("on an error nothing is written", () => {
  test.each([
    ["a syntax error", "deny bash", "{}", 1],
    ["a failed test", 'test "t" { expect deny bash "ls" }', "{}", 1],
    ["settings with a comment", 'deny bash "a"', "{ // mine\n}", 2],
    ["truncated settings", 'deny bash "a"', '{"permissions": {', 2],
    ["a list of the wrong type", 'deny bash "a"', '{"permissions": {"deny": "Mine"}}', 2],
    ["a repeated key", 'deny bash "a"', '{"permissions": {}, "permissions": {}}', 2],
    ["settings that are not UTF-8", 'deny bash "a"', Buffer.from('{"a": "é"}', "latin1"), 2],
  ])("%s", (_, policy, settings, status) => {
    const project = createProject({ [POLICY]: policy, [SETTINGS]: settings });
    const result = project.run(["build"]);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(/^error/) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect(project.read(SETTINGS)).toBe(settings.toString());
    expect(project.has(TABLE)).toBe(false);
  });

  test("a newer table; a damaged one is replaced, and nothing is dropped", () => {
    const project = built('deny bash "a"');
    project.write(POLICY, 'deny bash "b"');
    project.write(TABLE, { ...project.json(TABLE), version: 99 });
    expect(project.run(["build"])).toMatchObject({ status: 2, stderr: expect.stringContaining("upgrade permc") });
    project.write(TABLE, "<<<<<<< HEAD");
    expect(project.run(["build"])).toMatchObject({ status: 0, stderr: expect.stringContaining("damaged-table") });
    expect(project.json(SETTINGS).permissions.deny).toEqual(["Bash(b)", "Bash(a)"]);
  });
});
