import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const [POLICY, SETTINGS] = [".claude/policy.perm", ".claude/settings.json"];

test("takes the settings over, so that the policy alone says what they hold", () => {
  const permissions = { allow: ["// Build", "Bash(make:*)", "Bash(tox:*)"], defaultMode: "plan", odd: { a: 1 } };
  const project = createProject({ [SETTINGS]: { env: { A: "1" }, permissions } });
  expect(project.run(["init", "--no-hook"]).status).toBe(0);
  expect(project.run(["build", "--check"]).status).toBe(0);
  expect(project.run(["fmt", "--check"]).status).toBe(0);
  project.write(POLICY, project.read(POLICY).replace(', "tox *"', ""));
  project.run(["build"]);
  const after = project.json(SETTINGS);
  expect(after).toMatchObject({ env: { A: "1" }, permissions: { defaultMode: "plan", odd: { a: 1 } } });
  expect(after.permissions.allow.filter((rule) => /make|tox|Build/.test(rule))).toEqual(["Bash(make *)"]);
});

test("without the hook, adds what fits the stack, and says what is newly allowed and what is overruled", () => {
  const project = createProject({ "Cargo.toml": "", [SETTINGS]: { permissions: { allow: ["Bash(cargo publish)"] } } });
  const { stdout } = project.run(["init", "--no-hook"]);
  expect(stdout).toContain("Without the hook, rules match only");
  expect(project.read(POLICY)).toContain("use std/rust");
  expect(project.read(POLICY)).not.toContain("use std/node");
  expect(stdout).toMatch(/Newly allowed[^]*std\/rust \(found Cargo.toml\)\n +"cargo \{build,check,test,tree\} \*"/);
  expect(stdout).toMatch(/ask +Bash\(cargo publish\) \(std\/publish-guard\)/);
});

test("with only guards, allows nothing new", () => {
  const project = createProject({ "package.json": "{}" });
  project.run(["init", "--no-hook", "--std", "guards"]);
  expect(Object.keys(project.json(SETTINGS).permissions).sort()).toEqual(["ask", "defaultMode", "deny"]);
});

test("a dry run writes nothing", () => {
  const project = createProject();
  expect(JSON.parse(project.run(["init", "--dry-run", "--json"]).stdout)).toMatchObject({ ok: true, written: false });
  expect(project.has(".claude")).toBe(false);
});

test("overwrites no policy", () => {
  const project = createProject({ [POLICY]: "# Mine\n" });
  expect(project.run(["init"])).toMatchObject({ status: 2, stderr: expect.stringContaining("already exists") });
  expect(project.read(POLICY)).toBe("# Mine\n");
});

test.each([
  ["a voided file", '{ "permissions": { "allow": ["Bash"], } }'],
  ["a broken deny rule", '{ "permissions": { "deny": ["Bash(rm"] } }'],
  ["a repeated key", '{ "permissions": { "deny": ["A"], "deny": [] } }'],
])("leaves nothing behind after %s", (_, text) => {
  const project = createProject({ [SETTINGS]: text });
  expect(project.run(["init"])).toMatchObject({ status: 1, stdout: "" });
  expect([project.read(SETTINGS), project.has(POLICY), project.has(".claude/policy.table.json")]).toEqual([
    text,
    false,
    false,
  ]);
});

test("at home, starts the user's policy", () => {
  const project = createProject({ "~/.claude/settings.json": { permissions: { deny: ["Read(/notes)"] } } });
  expect(project.run(["init"], { cwd: "~/" }).status).toBe(0);
  expect(project.json("~/.claude/settings.json").permissions.deny).toContain("Read(~/.claude/notes)");
});

test("leaves out a standard file that cannot be built with the imported rules, and says so", () => {
  const project = createProject({ [SETTINGS]: { permissions: { deny: ["Read(.env*)", "Read(!.env.test)"] } } });
  expect(project.run(["init", "--no-hook"]).stdout).toMatch(/Not added.*\n +std\/secrets\n/);
  expect(project.read(POLICY)).toContain("use std/destructive");
});

test("leaves nothing behind when one of its files cannot be written", () => {
  const project = createProject({ [SETTINGS]: "{}" });
  symlinkSync("settings.json/below-a-file", project.path(".claude/policy.table.json"));
  expect(project.run(["init"])).toMatchObject({ status: 2, stdout: "" });
  expect([project.read(SETTINGS), project.has(POLICY)]).toEqual(["{}", false]);
});

test("by default gives the hook, the two standard files, a mode and tests that pass", () => {
  const project = createProject({ "package.json": "{}", "base.perm": 'deny bash "tox *"' });
  expect(project.run(["init", "--use", "base.perm"]).status).toBe(0);
  const lines = project.read(POLICY).split("\n");
  const stated = ["mode default", "enforce hook", "use std/guard", "use std/dev", 'use "../base.perm"'];
  expect(lines).toEqual(expect.arrayContaining([...stated, '  expect allow bash "npm test"']));
  expect(project.json(SETTINGS).hooks.PreToolUse).toHaveLength(1);
  expect(project.run(["tidy", "--check"]).status).toBe(0);
});

test("a file to use that is missing stops it", () => {
  const project = createProject();
  expect(project.run(["init", "--use", "./base.perm"]).status).toBe(1);
  expect(project.has(".claude")).toBe(false);
});

test("of the saved approvals, only the safe ones reach the committed files", () => {
  const secret = `Bash(GH_TOKEN=ghp_${"a1B2".repeat(9)} gh pr list)`;
  const allow = [
    secret,
    "Bash(vercel --prod)",
    "Read(//home/dev/notes/**)",
    "Bash(npm test:*)",
    "WebFetch(domain:docs.rs)",
  ];
  const project = createProject({ ".git/HEAD": "", ".claude/settings.local.json": { permissions: { allow } } });
  expect(project.run(["init", "--accept"]).stdout).not.toContain("a1B2");
  const committed = [POLICY, SETTINGS, ".claude/policy.table.json"].map(project.read).join("");
  expect(committed).not.toMatch(/a1B2|vercel --prod|notes/);
  expect(project.read(POLICY)).toContain('allow fetch "docs.rs"');
  expect(project.read(".claude/policy.local.perm")).toMatch(
    /\n\nallow bash "vercel --prod"\nallow read "\/home\/dev\/notes\/\*\*"\n$/,
  );
  expect(project.json(".claude/settings.local.json").permissions.allow.sort()).toEqual(allow.slice(0, 3).sort());
  expect(project.read(".git/info/exclude")).toContain("/.claude/policy.local.perm");
});

test("offers the targets whose folders it finds, and builds for those that are named", () => {
  const project = createProject({ ".codex/config.toml": "" });
  expect(project.run(["init", "--dry-run"]).stdout).toContain("put `target [claude, codex]` in the policy");
  expect(project.run(["init", "--target", "claude", "codex"]).status).toBe(0);
  expect(project.read(POLICY)).toContain("\ntarget [claude, codex]\n");
  expect(project.run(["build", "--check"]).status).toBe(0);
});
