import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const [MESSY, TIDY] = ['allow   bash["a","b"]', 'allow bash ["a", "b"]\n'];

test("checks, then formats, the policies in the nearest .claude", () => {
  const files = [".claude/policy.perm", ".claude/parts/a.perm", ".claude/worktrees/w/b.perm", "src/c.perm"];
  const project = createProject(Object.fromEntries(files.map((file) => [file, MESSY])));
  expect(project.run(["fmt", "--check"]).status).toBe(1);
  expect(files.map(project.read)).toEqual([MESSY, MESSY, MESSY, MESSY]);
  expect(project.run(["fmt"], { cwd: "src" }).status).toBe(0);
  expect(files.map(project.read)).toEqual([TIDY, TIDY, MESSY, MESSY]);
  expect(project.run(["fmt", "--check"]).status).toBe(0);
});

test("formats standard input by the project's prettier configuration", () => {
  const project = createProject({ ".prettierrc": { printWidth: 10, useTabs: true, plugins: ["absent"] } });
  expect(project.run(["fmt", "-"], { input: MESSY }).stdout).toBe('allow bash [\n\t"a",\n\t"b",\n]\n');
});

test("shows a syntax error, leaves that file alone and formats the others", () => {
  const project = createProject({ "p/a.perm": "allow bash “a”", "p/b.perm": MESSY, "p/node_modules/c.perm": MESSY });
  expect(project.run(["fmt", "p"])).toMatchObject({ status: 1, stderr: expect.stringContaining("p/a.perm:1:12") });
  expect(["p/a.perm", "p/b.perm", "p/node_modules/c.perm"].map(project.read)).toEqual(["allow bash “a”", TIDY, MESSY]);
});

test.each([
  [["fmt"], {}, "no .perm file"],
  [["fmt", "a.perm"], {}, "cannot read"],
  [["fmt", "a.perm"], { "a.perm": TIDY, ".prettierrc.json": "{" }, "prettier configuration"],
])("%j is a usage error (%#)", (args, files, message) => {
  expect(createProject(files).run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
