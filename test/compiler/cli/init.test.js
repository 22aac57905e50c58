import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const [POLICY, SETTINGS] = [".claude/policy.perm", ".claude/settings.json"];

test("takes the settings over, so that the policy alone says what they hold", () => {
  const permissions = { allow: ["// Build", "Bash(make:*)", "Bash(tox:*)"], defaultMode: "plan", odd: { a: 1 } };
  const project = createProject({ [SETTINGS]: { env: { A: "1" }, permissions } });
  expect(project.run(["init"]).status).toBe(0);
  expect(project.run(["build", "--check"]).status).toBe(0);
  expect(project.run(["fmt", "--check"]).status).toBe(0);
  project.write(POLICY, project.read(POLICY).replace(', "tox *"', ""));
  project.run(["build"]);
  const after = project.json(SETTINGS);
  expect(after).toMatchObject({ env: { A: "1" }, permissions: { defaultMode: "plan", odd: { a: 1 } } });
  expect(after.permissions.allow.filter((rule) => /make|tox|Build/.test(rule))).toEqual(["Bash(make *)"]);
});

test("adds what fits the stack, and says what is newly allowed and what is overruled", () => {
  const project = createProject({ "Cargo.toml": "", [SETTINGS]: { permissions: { allow: ["Bash(cargo publish)"] } } });
  const { stdout } = project.run(["init"]);
  expect(project.read(POLICY)).toContain("use std/rust");
  expect(project.read(POLICY)).not.toContain("use std/node");
  expect(stdout).toMatch(/Newly allowed[^]*std\/rust \(found Cargo.toml\)\n +"cargo \{build,check,test,tree\} \*"/);
  expect(stdout).toMatch(/ask +Bash\(cargo publish\) \(std\/publish-guard\)/);
});

test("with only guards, allows nothing new", () => {
  const project = createProject({ "package.json": "{}" });
  project.run(["init", "--std", "guards"]);
  expect(Object.keys(project.json(SETTINGS).permissions).sort()).toEqual(["ask", "deny"]);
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
  expect(project.run(["init"]).stdout).toMatch(/Not added.*\n +std\/secrets\n/);
  expect(project.read(POLICY)).toContain("use std/destructive");
});

test("leaves nothing behind when one of its files cannot be written", () => {
  const project = createProject({ [SETTINGS]: "{}" });
  symlinkSync("settings.json/below-a-file", project.path(".claude/policy.table.json"));
  expect(project.run(["init"])).toMatchObject({ status: 2, stdout: "" });
  expect([project.read(SETTINGS), project.has(POLICY)]).toEqual(["{}", false]);
});
