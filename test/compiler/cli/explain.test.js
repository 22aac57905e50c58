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
    steps    hook → [deny] → ask → mode → allow → callback  (default mode)
    change   no allow rule overrides a deny rule: narrow its pattern, or give it an \`except\`
    "
  `);
});

test.each([
  [["--edit", "src/a.ts"], 'allow edit "./src/a.ts"'],
  [["--read", "~/notes/[a].md"], "allow read '~/notes/\\[a\\].md'"],
  [["--fetch", "https://example.com/a"], 'allow fetch "example.com"'],
  [["--tool", "mcp__db__query", "--input", "{}"], 'allow mcp "db" "query"'],
  [["npm install left-pad"], 'allow bash "npm install *"'],
])("following the advice for %j allows the call", (args, statement) => {
  const project = builtProject();
  const explain = () => JSON.parse(project.run(["explain", "--json", ...args]).stdout);
  expect(explain()).toMatchObject({ decision: "ask", step: "callback", advice: { additions: [statement] } });
  project.write(".claude/policy.perm", POLICY + statement);
  expect(explain()).toMatchObject({ decision: "allow", rule: { file: ".claude/policy.perm", line: 5 } });
});

test("says when the client would decide otherwise, and why", () => {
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
    [".claude/policy.perm", `${HOOKED} mode bypassPermissions`, "curl x", "ask", "takes no bypassPermissions"],
  ])("a change to %s is named as the cause", ([file, content, command, decision, cause]) => {
    const project = hooked();
    project.write(file, content);
    expect(project.explain(command).difference).toMatchObject({ decision, cause: expect.stringContaining(cause) });
  });

  test("the advice knows that a rule has an exception already", () => {
    expect(hooked().explain("aws s3 rm x").advice.text).toContain("add to its `except`");
  });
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
