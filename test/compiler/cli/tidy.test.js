import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";

test("--check fails until the policy is tidied, and offers wait for --accept", () => {
  const source = 'mode default\r\nallow bash ["make b", "kill 4312", "make a", "make a"]\r\n';
  const project = createProject({ [POLICY]: source });
  expect([project.run(["tidy", "--check"]).status, project.read(POLICY)]).toEqual([1, source]);
  expect(project.run(["tidy"]).stdout).toMatch(
    /one-offs: [^]*no longer allowed, for example: bash "kill 4312"[^]*1 duplicate/,
  );
  expect(project.read(POLICY)).toBe('mode default\r\nallow bash "make {a,b}"\r\nallow bash "kill 4312"\r\n');
  expect(project.run(["tidy", "--check"]).status).toBe(0);
  project.run(["tidy", "--accept", "one-offs"]);
  expect(project.read(POLICY)).toBe('mode default\r\nallow bash "make {a,b}"\r\n');
});

test("a policy with an error is left as it is", () => {
  const project = createProject({ [POLICY]: "allow bash" });
  expect(project.run(["tidy"])).toMatchObject({ status: 1, stderr: expect.stringContaining("Nothing was written") });
  expect(project.read(POLICY)).toBe("allow bash");
});
