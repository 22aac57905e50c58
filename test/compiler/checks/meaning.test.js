import { describe, expect, test } from "vitest";
import { check, fixed, found } from "../../support/checks.js";
import { engineOf, ROOT } from "../../support/policy.js";

const commandIn = ({ message }) => /`(.*?)`/.exec(message)[1];

describe("leaky-deny", () => {
  test.each([
    ['deny bash "git push --force *"', "git push origin main --force", "warning", "ask"],
    ['deny bash "git push --force"', "git push --force origin main", "warning", "ask"],
    ['deny bash "rm -rf *"', "rm -fr build", "info", "ask"],
    ['deny bash "rm -rf *" allow bash "rm *"', "rm -fr build", "warning", "allow"],
    ['deny bash "git push *" with "--force" allow bash "git push *"', "git push -f origin main", "warning", "allow"],
    ['deny bash "git push *" allow bash "git *"', "git -C . push origin main", "warning", "allow"],
    ['deny bash "npm install *" allow bash "npm i *"', "npm i", "warning", "allow"],
    ['deny bash "curl *" allow bash all', "bash -c 'curl'", "warning", "allow"],
    ['deny read ".env"', "cat .e*", "info", "allow"],
  ])("%s is passed by %s", (policy, command, severity, decision) => {
    const [finding] = found("leaky-deny", policy);
    expect([commandIn(finding), finding.severity]).toEqual([command, severity]);
    expect(engineOf(policy).decide({ tool: "Bash", input: { command } }).decision).toBe(decision);
  });

  test.each([
    'enforce hook deny bash "git push *" with ["--force", "-f"] allow bash ["git *", "bash *"]',
    'enforce hook deny read ".env"',
    'mode dontAsk deny bash "git push --force *"',
  ])("is quiet on %s", (policy) => {
    expect(found("leaky-deny", policy)).toEqual([]);
  });

  test("a hook that only observes catches nothing", () => {
    expect(found("leaky-deny", 'enforce hook observe deny bash "git push *" allow bash "git *"')).toHaveLength(1);
  });

  test("the help is in the syntax of the file", () => {
    expect(found("leaky-deny", 'deny bash "git push --force *"')[0].help).toBe(
      'write `deny bash "git push *" with ["--force", "-f"]`',
    );
    expect(found("leaky-deny", { deny: ["Bash(git push --force:*)"] })[0].help).toBe(
      "add `Bash(git push * --force)`, `Bash(git push * --force *)`, `Bash(git push -f *)`",
    );
  });

  test("a package's guard is reported on the user's rule that opens it", () => {
    const files = { [`${ROOT}/node_modules/acme/base.perm`]: 'deny bash "git push *"\nallow native "Write(x)"' };
    expect(check('use "acme/base.perm"', { files })).toEqual([]);
    expect(check('use "acme/base.perm"\nallow bash "git -C *"', { files })).toMatchObject([
      { code: "leaky-deny", line: 2, file: `${ROOT}/.claude/policy.perm` },
    ]);
  });
});

describe("leaky-ask", () => {
  test("shows the command, for paths that the shell reads unasked", () => {
    expect(found("leaky-ask", { ask: ["Read(secrets/**)", "Read(~/.ssh/**)"] }).map(commandIn)).toEqual([
      "cat secrets/x",
    ]);
  });

  test.each(["./.env", "**/*.pem", "key?.txt", "config/[ab].json", "My Notes/", ".env.*"])("finds %s", (path) => {
    expect(found("leaky-ask", `ask read "${path}"`)).toHaveLength(1);
  });
});

describe("runs-anything", () => {
  test.each([
    "python *",
    "python3*",
    "npx *",
    "bash -c *",
    "* --version",
    ".venv/bin/python *",
    "node *.js",
    "uv run *",
    "python3.12 *",
    "python3 -c *",
    "uv run python *",
    "npx tsx *",
    "sudo bash *",
    ".venv/Scripts/python.exe *",
    "docker exec *",
    "*",
  ])("%s", (pattern) => {
    expect(found("runs-anything", `allow bash "${pattern}"`)).toMatchObject([{ severity: "warning" }]);
  });

  test.each([
    "python -m pytest *",
    "npx tsc *",
    "uv run pytest *",
    "python3 -m pytest *",
    "npm run *",
    "node scripts/*",
    "python",
    "./scripts/*",
    "nodemon *",
  ])("not %s", (pattern) => {
    expect(found("runs-anything", `allow bash "${pattern}"`)).toEqual([]);
  });

  test("not where a guard takes the approval back", () => {
    expect(found("runs-anything", 'allow bash "npm *" ask bash "npm {exec,x,explore} *"')).toEqual([]);
  });
});

test("glued-star: is fixed only where it is known to let another command in", () => {
  const policy = 'allow bash ["git diff*", "git log*", "npm run test*", "make build*"] deny bash "mkfs*"';
  expect(found("glued-star", policy).map(({ severity }) => severity)).toEqual(["warning", "info"]);
  expect(fixed(policy)).toBe(policy.replace("diff*", "diff *"));
});

test("allow-in-bypass: needs both the mode and a list", () => {
  expect(found("allow-in-bypass", { defaultMode: "bypassPermissions", allow: ["Read"] })).toHaveLength(1);
  expect(
    found("allow-in-bypass", '{"allowedTools": ["Read"], "permissions": {"defaultMode": "bypassPermissions"}}'),
  ).toHaveLength(1);
  expect(found("allow-in-bypass", { defaultMode: "bypassPermissions", deny: ["WebFetch"] })).toEqual([]);
});

describe("shadowed-allow", () => {
  test.each([
    'allow bash "git push origin *" ask bash "git push *"',
    'allow edit "./keys/a" deny read "keys/**"',
    'allow mcp "db" ["drop"] deny mcp "db"',
    'allow fetch "a.example.com" deny fetch "*.example.com"',
    'allow bash "git push --force origin" deny bash "git push *" with "--force"',
    'use std/secrets allow read "~/.ssh/config"',
  ])("%s", (policy) => {
    expect(found("shadowed-allow", policy)).toHaveLength(1);
  });

  test.each([
    'allow bash "git *" deny bash "git push *"',
    'allow bash "git push *" deny bash "git push *" with "--force"',
    'allow read ".env.example" deny read ".env*" except ".env.example"',
    'enforce hook allow bash "aws s3 ls" deny bash "aws *" except "aws s3 ls"',
  ])("not %s", (policy) => {
    expect(found("shadowed-allow", policy)).toEqual([]);
  });

  test("several guards can do it together", () => {
    const guards = { deny: ["Bash(make)"], ask: ["Bash(make * *)"] };
    expect(found("shadowed-allow", { allow: ["Bash(make a:*)"], ...guards })).toEqual([]);
    guards.deny.push("Bash(make a)");
    expect(found("shadowed-allow", { allow: ["Bash(make a:*)"], ...guards })[0].message).toContain("and 1 other");
  });
});

test("subsumed-rule: of two equal rules only the later is reported", () => {
  const text = '{"permissions": {"allow": [\n"Bash(make:*)",\n"Bash(make *)"]}}';
  expect(check(text)).toMatchObject([{ code: "subsumed-rule", severity: "info", line: 3 }]);
});

test("duplicate-rule: a repeat after a negation is no duplicate", () => {
  expect(found("duplicate-rule", { deny: ["Read(a*)", "Read(!ab)", "Read(a*)"] })).toEqual([]);
});

test("already-read-only: not where the rule adds ordinary uses", () => {
  const allow = ["Bash(git status:*)", "Bash(git branch *)", "Bash(cat /etc/hosts)", "Bash(make *)"];
  expect(found("already-read-only", { allow }).map(commandIn)).toEqual(["git status"]);
});

test("an everyday policy has no warning", () => {
  const policy = `use std/secrets
    use std/git
    allow bash ["npm run {test,lint,build} *", "git {add,commit,switch} *"]
    ask bash "git push *"
    deny bash ["sudo *", "rm -rf *", "curl *"]
    allow edit "./src/**"`;
  expect(check(policy).filter(({ severity }) => severity !== "info")).toEqual([]);
});

test("runs-anything: Monitor runs commands too", () => {
  expect(found("runs-anything", 'allow tool "Monitor"')).toHaveLength(1);
});

test("leaky-ask: an edit rule is passed where the shell may write", () => {
  expect(found("leaky-ask", 'mode acceptEdits ask edit "ci/**"')[0].message).toContain("`echo x > ci/x`");
  expect(found("leaky-ask", 'ask edit "ci/**"')).toEqual([]);
});

test("leaky-deny: names every missing spelling at once, and makes up no flag", () => {
  const { help } = found("leaky-deny", { deny: ["Bash(rm -rf *)"] })[0];
  expect(help).toBe("add `Bash(rm -fr *)`, `Bash(rm -Rf *)`, `Bash(rm -r -f *)`");
  expect(found("leaky-deny", { deny: ["Bash(git reset -*-hard*)"] })).toEqual([]);
});

describe("`that`", () => {
  const hooked = (text) => check(`enforce hook\nmode default\n${text}`);

  test("the standard pair raises nothing, alone or beside ordinary rules", () => {
    const uses = "use std/dev\nuse std/guard\n";
    expect(hooked(uses)).toEqual([]);
    expect(hooked(`${uses}allow bash ["npm install *", "git push *"]\ndeny bash "make deploy *"`)).toEqual([]);
  });

  test("a rule with it is neither a repeat nor a cover of a rule with other activities", () => {
    expect(hooked('allow bash "gh *" that queries\nallow bash "gh *" that edits\nallow bash "gh pr merge *"')).toEqual(
      [],
    );
    expect(hooked('ask bash all that destroys\nallow bash "make *"')).toEqual([]);
  });

  test("runs anything only if it lists `executes`", () => {
    expect(hooked('allow bash "python *" that builds')).toEqual([]);
    expect(hooked('allow bash "python *" that executes')).toMatchObject([{ code: "runs-anything" }]);
  });
});
