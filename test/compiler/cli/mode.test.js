import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const CALL = '{"tool":"Bash","input":{"command":"make deploy"}}';

test("a mode that Claude Code ignores in a project decides only the calls that name it", () => {
  const tests = 'test "t" { expect ask bash "make deploy" expect allow bash "make deploy" in bypassPermissions }';
  const project = createProject({
    [POLICY]: `mode bypassPermissions\n${tests}`,
    [`~/${POLICY}`]: "mode bypassPermissions",
  });
  const decide = (...args) => JSON.parse(project.run(["eval", ...args], { input: CALL }).stdout).decision;
  expect(decide()).toBe("ask");
  expect(decide("--mode", "bypassPermissions")).toBe("allow");
  expect(decide("--policy", project.path(`~/${POLICY}`))).toBe("allow");
  expect(project.run(["test"]).status).toBe(0);

  project.write(POLICY, 'mode bypassPermissions\ntest "t" { expect allow bash "make deploy" }');
  const { status, stdout, stderr } = project.run(["test"]);
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("add `in bypassPermissions`")]);
});

test.each([
  ['never allow bash "curl *"', true],
  ['mode default never allow bash "curl *"', false],
  ['never allow bash "curl *" in default', false],
  ['deny bash "curl *" never allow bash "curl *"', false],
])("a proof says whether it rests on a mode that is not stated: %s", (source, rests) => {
  const project = createProject({ [POLICY]: source });
  for (const command of ["test", "build"]) {
    const { stdout } = project.run([command]);
    expect(stdout).toContain("1 invariant proved");
    expect(stdout.includes("only in default mode")).toBe(rests);
  }
});

test.each([
  [{}, "default"],
  [{ defaultMode: "acceptEdits" }, "acceptEdits"],
])("init states a mode, and keeps the one in %j", (permissions, mode) => {
  const project = createProject({ ".claude/settings.json": { permissions } });
  project.run(["init", "--yes"]);
  expect(project.read(POLICY).match(/^mode .*/gm)).toEqual([`mode ${mode}`]);
  expect(project.json(".claude/settings.json").permissions.defaultMode).toBe(mode);
});
