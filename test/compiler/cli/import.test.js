import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const SETTINGS = { permissions: { deny: ["Read(/notes)"] } };

test("takes the scope from the file's place", () => {
  const project = createProject({ "a.json": SETTINGS, "~/.claude/settings.json": SETTINGS });
  expect(project.run(["import", "a.json"])).toEqual({ status: 0, stdout: 'deny read "./notes"\n', stderr: "" });
  expect(project.run(["import", project.path("~/.claude/settings.json")]).stdout).toBe('deny read "~/.claude/notes"\n');
});

test("recovers a voided file, says so and exits 1", () => {
  const { status, stdout, stderr } = createProject().run(["import", "-"], { input: '{"permissions":{"deny":["A",]}}' });
  expect([status, stdout]).toEqual([1, 'deny tool "A"\n']);
  expect(stderr).toMatch(/trailing comma[^]*recovered/);
});
