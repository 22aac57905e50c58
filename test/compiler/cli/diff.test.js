import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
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
  expect(stdout).toMatch(/^WARNING: b\.json: Claude Code ignores all of this file.*No longer denied \(1\)/s);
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

describe("a revision's baseline in node_modules is known by the committed table", () => {
  const BASE = "node_modules/acme/base.perm";
  const changesOf = (project) => {
    const { changes, doubts } = JSON.parse(project.run(["diff", `HEAD:${POLICY}`, POLICY, "--json"]).stdout);
    return [...changes.map(({ kind }) => kind), ...doubts.map(({ why }) => why)];
  };
  const built = (base, policy = 'use "acme/base.perm"') => {
    const project = createProject({ [POLICY]: policy, [BASE]: base, ".gitignore": "node_modules" });
    expect(project.run(["build"]).status).toBe(0);
    return project;
  };

  test.each([
    ['deny bash "curl *"', 'allow bash "curl *"', ["newly-allowed"]],
    ['deny bash ["a *", "b *"]', '# Reordered.\ndeny bash ["b *", "a *"]', []],
    ['deny bash "a *" except "a b"', 'deny bash "a *" except ["a b", "a c"]', ["no-longer-denied"]],
    ['deny mcp "db" except "get_*"', 'deny mcp "db" except ["get_*", "drop"]', ["no-longer-denied"]],
  ])("%s → %s", (before, after, kinds) => {
    const project = built(before, 'enforce hook use "acme/base.perm"');
    commit(project);
    project.write(BASE, after);
    expect(changesOf(project)).toEqual(kinds);
  });

  test("a `never` that the baseline has dropped is a widening", () => {
    const project = built('never allow bash "wget *"');
    commit(project);
    project.write(BASE, "");
    const report = JSON.parse(project.run(["diff", `HEAD:${POLICY}`, POLICY, "--json"]).stdout);
    expect(report).toMatchObject({ widened: true, droppedInvariants: ['never allow bash "wget *"'] });
  });

  test("a table that is older than its policy hides no change to the policy", () => {
    const project = built('deny bash "a"');
    project.write(POLICY, 'use "acme/base.perm" deny bash "b"');
    commit(project);
    project.write(POLICY, 'use "acme/base.perm"');
    expect(changesOf(project)).toEqual(["no-longer-denied"]);
  });

  test("without a table, only an unchanged lock file shows that the baseline is the same", () => {
    const project = createProject({ [POLICY]: 'use "acme/base.perm"', [BASE]: "", "package-lock.json": "{}" });
    commit(project);
    expect(project.run(["diff", `HEAD:${POLICY}`, POLICY]).status).toBe(0);
    project.write("package-lock.json", '{"packages":{}}');
    const { status, stdout } = project.run(["diff", `HEAD:${POLICY}`, POLICY]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("equivalence is not proved")]);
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

describe("--fail-on widened", () => {
  const SANDBOX = "set sandbox.enabled = true";
  const domains = (list) => `${SANDBOX} set sandbox.network.allowedDomains = ${JSON.stringify(list)}`;

  test.each([
    ['allow bash ["a", "b"] mode acceptEdits directory "../x"', 'allow bash "a" deny bash "c *" disable auto', 0],
    ["", domains(["a.test"]), 0],
    ['deny bash "c *"', 'ask bash "c *"', 1],
    ['never allow bash "curl *"', "", 1],
    ["mode default", "mode acceptEdits", 1],
    ["enforce hook", "enforce hook observe", 1],
    [domains(["a.test"]), domains(["a.test", "b.test"]), 1],
    [`${SANDBOX} set sandbox.allowUnsandboxedCommands = false`, SANDBOX, 1],
    ["", "allow", 1],
  ])("%s → %s exits %i", (before, after, status) => {
    const project = createProject({ "old.perm": before, "new.perm": after });
    expect(project.run(["diff", "old.perm", "new.perm", "--fail-on", "widened"]).status).toBe(status);
  });

  test("a dropped baseline and its `never` open the report", () => {
    const base = 'never allow bash "curl *"';
    const project = createProject({ "base.perm": base, "old.perm": 'use "base.perm"', "new.perm": 'allow bash "a"' });
    expect(project.run(["diff", "old.perm", "new.perm"]).stdout).toMatch(
      /^No longer used \(1\)\n {2}base\.perm\n\nNo longer proved \(1\)\n {2}never allow bash "curl \*"\n\nNewly allowed/,
    );
  });
});

test("a policy's dotted keys are compared with the settings file's", () => {
  const project = createProject({
    "p.perm": "set sandbox.enabled = true",
    "same.json": { model: "opus", sandbox: { enabled: true } },
    "looser.json": { sandbox: { enabled: true, excludedCommands: ["curl"] } },
  });
  expect(project.run(["diff", "p.perm", "same.json"]).status).toBe(0);
  expect(project.run(["diff", "p.perm", "looser.json"]).stdout).toContain(
    'sandbox.excludedCommands: not set → ["curl"]',
  );
});

test("to state no mode any more is a widening, since Claude Code may then start in auto", () => {
  const project = createProject({ "a.perm": "mode default", "b.perm": "" });
  const status = (...files) => project.run(["diff", ...files, "--fail-on", "widened"]).status;
  expect([status("a.perm", "b.perm"), status("b.perm", "a.perm")]).toEqual([1, 0]);
});
