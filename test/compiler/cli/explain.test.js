import { describe, expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = `allow bash "git add *"
deny bash "git push *" with "-f"
  because "It rewrites shared history."
deny read ".env"
`;

function builtProject(policy = POLICY) {
  const project = createProject({ ".claude/policy.perm": policy, "src/a.ts": "" });
  project.run(["build"]);
  return project;
}

test("shows the verdict, the part that caused it, the rule and what to change", () => {
  expect(`\n${builtProject().run(["explain", "git add . && git push -f"]).stdout}`).toMatchInlineSnapshot(`
    "
    DENY     git add . && git push -f
                          ^^^^^^^^^^^
    why      It rewrites shared history.
    rule     .claude/policy.perm:2  Bash(git push -f)
               deny bash "git push *" with "-f"
    parts    allow  git add .    Bash(git add *)  .claude/policy.perm:1
             deny   git push -f  Bash(git push -f)  .claude/policy.perm:2
    does     git add .  edits
               reads .
             git push -f  sends, destroys
    steps    hook → [deny] → ask → mode → allow → callback  (default mode)
    change   no allow rule overrides a deny rule: narrow its pattern, or give it an \`except\`
    "
  `);
});

test.each([
  [["--edit", "src/a.ts"], 'allow edit "./src/a.ts"'],
  [["--read", "~/notes/[a].md"], "allow read '~/notes/\\[a\\].md'"],
  [["--fetch", "https://example.com/a"], 'allow fetch "example.com"'],
  [["timeout 60 cargo test -p a"], 'allow bash "cargo test *"'],
  [["git -C web status"], 'allow bash "git -C web status *"'],
])("following the advice for %j allows the call", (args, statement) => {
  const project = builtProject();
  const explain = () => JSON.parse(project.run(["explain", "--json", ...args]).stdout);
  expect(explain()).toMatchObject({ decision: "ask", step: "callback", advice: { additions: [statement] } });
  project.write(".claude/policy.perm", POLICY + statement);
  expect(explain()).toMatchObject({ decision: "allow", rule: { file: ".claude/policy.perm", line: 5 } });
});

test.each([[["npm install left-pad"]], [["cargo test && git reset --hard"]], [["--read", "~/.ssh/id_rsa"]]])(
  "offers no rule for %j, since none is known to be safe",
  (args) => {
    const { stdout } = builtProject().run(["explain", "--json", ...args]);
    expect(JSON.parse(stdout).advice.additions).toEqual([]);
    expect(stdout).not.toMatch(/"allow (?:bash|read)/);
  },
);

test("says when Claude Code would decide otherwise, and why", () => {
  const project = builtProject();
  const explain = (command, options) => project.run(["explain", command], options).stdout;
  expect(explain("git add .")).not.toContain("Claude Code would");
  expect(explain("git add .", { cwd: "src" })).toMatch(/would ask here: .*subdirectory/);
  project.write("~/.claude/settings.json", { permissions: { deny: ["Bash(git add -A)"] } });
  expect(explain("git add -A")).toMatch(/would deny here: the user settings have/);
  project.write(".claude/policy.perm", `${POLICY}allow bash "make"`);
  expect(explain("make")).toMatch(/would ask here: .*stale/);
});

describe("under `enforce hook`", { timeout: 60_000 }, () => {
  const HOOKED = 'enforce hook allow bash "make *"\ndeny bash "aws *" except "aws s3 ls *" because "Read only."';
  const hooked = () => {
    const project = builtProject(HOOKED);
    return { ...project, explain: (...args) => JSON.parse(project.run(["explain", "--json", ...args]).stdout) };
  };

  test("the built hook counts as part of the settings", () => {
    const { explain } = hooked();
    for (const [command, decision] of [
      ["(make a)", "allow"],
      ["aws s3 rm x", "deny"],
    ]) {
      expect(explain(command)).not.toHaveProperty("difference");
      expect(explain(command, "--settings")).toMatchObject({
        decision,
        step: "hook",
        rule: { file: ".claude/policy.perm" },
      });
    }
  });

  test.for([
    [".claude/policy.perm", HOOKED.replace("s3 ls", "s3"), "aws s3 rm x", "deny", "the hook is stale"],
    [".claude/policy.hook.cjs", "", "make a", "deny", "missing or damaged"],
    ["~/.claude/settings.json", { disableAllHooks: true }, "aws s3 rm x", "ask", "`disableAllHooks` turns"],
    ["~/.claude/settings.json", { permissions: { deny: ["Bash(make b)"] } }, "(make $X)", "ask", "another source"],
  ])("a change to %s is named as the cause", ([file, content, command, decision, cause]) => {
    const project = hooked();
    project.write(file, content);
    expect(project.explain(command).difference).toMatchObject({ decision, cause: expect.stringContaining(cause) });
  });

  test("the advice knows that a rule has an exception already", () => {
    expect(hooked().explain("aws s3 rm x").advice.text).toContain("add to its `except`");
  });
});

test("a rule that only the hook holds is named with its clauses", () => {
  const project = builtProject("enforce hook allow bash all that reads\nask bash all that destroys");
  const { stdout } = project.run(["explain", "ls && rm -r src"]);
  expect(stdout).toContain("rule     .claude/policy.perm:2  Bash that destroys\n");
  expect(stdout).toMatch(/allow {2}ls +Bash that reads/);
});

test("the advice names the kind of rule that is missing", () => {
  const { stdout } = builtProject("enforce hook use std/dev").run(["explain", "grep a\\ b /opt/notes"]);
  expect(stdout).toContain("write an `allow read` rule for just this call");
});

test("with no policy it uses the settings, and warns of a voided file", () => {
  const project = createProject({ ".claude/settings.json": '{"permissions": {"deny": ["Bash(make)"]}}' });
  expect(project.run(["explain", "make"]).stdout).toMatch(/^DENY[^]*settings.json:1/);
  project.write(".claude/settings.json", '{"permissions": {"deny": ["Bash(make)",]}}');
  expect(project.run(["explain", "make"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ASK/),
    stderr: expect.stringContaining("trailing comma"),
  });
});

test("control characters in a command stay text", () => {
  expect(builtProject().run(["explain", "make \u001b[2J && b"]).stdout).not.toContain("\u001b");
});

test.each([
  [[]],
  [["ls", "--read", "a"]],
  [["ls", "--mode", "yolo"]],
  [["--tool", "A", "--input", "[]"]],
  [["ls", "--policy", "nope.perm"]],
])("explain %j is a usage error", (args) =>
  expect(createProject().run(["explain", ...args])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^error/),
  }),
);

test.each(["", "enforce hook\n"])("shows what a line does, after %j", (hook) => {
  const project = createProject({ ".claude/policy.perm": `${hook}mode acceptEdits` });
  const { stdout } = project.run(["explain", "echo x > a.ts"]);
  expect(stdout).toMatch(/does +echo x +edits\n +writes a\.ts\n/);
  expect(stdout).not.toMatch(/read-only|changes nothing/);
  expect(JSON.parse(project.run(["explain", "--json", "timeout 5 curl -d x a.test"]).stdout).actions).toMatchObject([
    { kind: "run", program: "timeout" },
    { kind: "run", program: "curl", does: ["sends"], via: 0 },
    { kind: "network", host: "a.test", sends: true, via: 1 },
  ]);
});

test("under the hook, shows a rewritten search, and advises a `that` rule", () => {
  const project = createProject({ ".claude/policy.perm": 'enforce hook mode default deny read ".env"', ".env": "" });
  expect(project.run(["explain", "grep -r KEY ."]).stdout).toMatch(/runs as +grep --exclude=\.env -r KEY \./);
  expect(project.run(["explain", "for n in 1 2; do gh pr view $n; done"]).stdout).toContain(
    'allow bash "gh *" that queries',
  );
});
