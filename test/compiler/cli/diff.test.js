import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";

function commit(project) {
  const git = (...args) => execFileSync("git", args, { cwd: project.root, env: project.env, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("-c", "user.name=Dev", "-c", "user.email=dev@example.com", "commit", "-m", "Add a policy");
}

test("what is newly allowed comes first, with an example and the rules responsible", () => {
  const project = createProject({
    "old.perm": 'allow bash "git push *"\ndeny bash ["git push -f", "curl *"]',
    "new.perm": 'mode acceptEdits\ndirectory "../docs"\ndeny fetch "x.com"\nallow bash "git push *"',
  });
  const { status, stdout } = project.run(["diff", "old.perm", "new.perm"]);
  expect(status).toBe(1);
  expect(stdout).toBe(`Newly allowed (1)
  bash "git push -f": deny → allow
    removed deny Bash(git push -f) at old.perm:2
    now decided by allow Bash(git push *) at new.perm:4

No longer denied (1)
  bash "curl": deny → ask (no rule)
    removed deny Bash(curl *) at old.perm:2

Newly denied (1)
  fetch "https://x.com/": ask (no rule) → deny
    added deny WebFetch(domain:x.com) at new.perm:3

Settings (2)
  mode: default → acceptEdits
  directories: [] → ["../docs"]

5 differences.
`);
});

test("a settings file is equivalent to a policy that says the same", () => {
  const project = createProject({
    "settings.json": {
      model: "opus",
      permissions: { allow: ["Bash(npm test:*)"], deny: ["Read(./.env)"], additionalDirectories: ["../docs/"] },
    },
    "same.perm": 'deny read ".env" allow bash "npm test *" directory "../docs" mode default',
  });
  expect(project.run(["diff", "settings.json", "same.perm"])).toMatchObject({ status: 0, stderr: "" });
});

test("a voided settings file has no rules, and the report opens with that", () => {
  const rules = '"deny": ["Bash(curl *)"]';
  const project = createProject({ "a.json": `{"permissions": {${rules}}}`, "b.json": `{"permissions": {${rules},}}` });
  const { status, stdout, stderr } = project.run(["diff", "a.json", "b.json"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^WARNING: b\.json: The client ignores all of this file.*No longer denied \(1\)/s);
  expect(stderr).toContain("b.json:1:");
});

test("a revision's policy uses that revision's files", () => {
  const project = createProject({
    [POLICY]: 'use std/secrets use "../team/base.perm"',
    "team/base.perm": 'deny bash "curl *"',
  });
  commit(project);
  expect(project.run(["diff", `HEAD:${POLICY}`, POLICY]).status).toBe(0);
  project.write("team/base.perm", "enforce hook");
  const { status, stdout } = project.run(["diff", `HEAD:${POLICY}`, `../${POLICY}`, "--json"], { cwd: "team" });
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    equivalent: false,
    changes: [{ kind: "no-longer-denied", causes: [{ edit: "removed", rule: { file: "team/base.perm", line: 1 } }] }],
    settings: [{ name: "hook", after: "enforce" }],
  });
});

test("bad input gets a message and the right exit code", () => {
  const project = createProject({ [POLICY]: "", "broken.perm": "allow" });
  const failure = (name) => project.run(["diff", name, POLICY]);
  const says = (status, text) => ({ status, stdout: "", stderr: expect.stringContaining(text) });
  expect(failure("broken.perm")).toEqual(says(1, "broken.perm:1:"));
  expect(failure("missing.perm")).toEqual(says(2, "cannot read `missing.perm`"));
  expect(failure(`HEAD:${POLICY}`)).toEqual(says(2, "not a git repository"));
  commit(project);
  expect(failure(`nowhere:${POLICY}`)).toEqual(says(2, "no revision `nowhere`"));
  expect(failure("HEAD:other.perm")).toEqual(says(2, "`other.perm` is not in the revision `HEAD`"));
}, 30_000);

test("in Markdown a rule's text stays text", () => {
  const project = createProject({ "new.perm": "deny bash 'echo `@team` <b>'" });
  const { stdout } = project.run(["diff", "/dev/null", "new.perm", "--format", "markdown"]);
  expect(stdout).toContain('### Newly denied (1)\n\n- ``bash "echo `@team` <b>"``: ');
});

test("coverage names the rules that no test depends on", () => {
  const project = createProject({
    [POLICY]: 'allow bash ["a", "b"]\ndeny mcp "db" "drop_*"\ntest "t" { expect allow bash "a" }',
  });
  expect(project.run(["test", "--coverage"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`1 of 3 rules. Removing any one of these would fail no test:
  ${POLICY}:1 allow bash "b"
  ${POLICY}:2 deny mcp "db" "drop_*"`),
  });
});

test("a dropped `never` and a dropped `Cd` rule are shown, and a secret is not", () => {
  const project = createProject({
    "old.perm": 'never allow bash "curl *" deny native "Cd(~/a/**)"',
    "new.perm": 'allow bash "psql --password hunter2"',
  });
  const { stdout } = project.run(["diff", "old.perm", "new.perm"]);
  expect(stdout).toContain('No longer proved (1)\n  never allow bash "curl *"');
  expect(stdout).toContain('Cd rules: ["deny Cd(~/a/**)"] → []');
  expect(stdout).not.toContain("hunter2");
});
