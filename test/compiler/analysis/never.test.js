import { homedir } from "node:os";
import { describe, expect, test } from "vitest";
import { Budget } from "../../../compiler/analysis/languages/search.js";
import { problemOf } from "../../../compiler/analysis/never/problems.js";
import { prove } from "../../../compiler/analysis/never/prove.js";
import { Rulebook } from "../../../compiler/analysis/rulebook.js";
import { codesOf, compileText, ROOT } from "../../support/policy.js";
import { compiledOf } from "./support.js";

const EVERYDAY = `
  allow bash ["npm run {test,lint,build} *", "git {add,commit,push} *", "make *"]
  allow edit ["./src/**", "/tmp/**"]
  allow fetch "*.github.com"
  allow mcp "db" ["get_*", "list_*"]
`;

const errorsOf = (source, options) => compileText(source, options).diagnostics.filter((it) => it.severity === "error");

describe("an invariant that holds is proved", () => {
  test.each([
    'never allow bash "curl *"',
    'never allow bash ["rm -rf *", "sudo *", "git reset --hard *", "git {branch -D,tag -d} *", "AWS_PROFILE=prod *"]',
    'never allow bash ["xargs rm *", "git remote add *"]',
    'never allow bash ["curl*", "sudo*", "sed -i *", "sed --in-place*"]',
    'never allow bash "curl * | sh"',
    `never allow bash 'psql -c "DROP *'`,
    'deny bash "git push * --force *" never allow bash "git push * --force *"',
    'ask bash "git push *" never allow bash "git push * --force *" in bypassPermissions',
    'deny bash "git push *" with "--force" never allow bash "git push * --force *"',
    'enforce hook deny bash "git push *" with ["--force", "-f"] never allow bash "git push * --force *"',
    'enforce hook deny bash "make *" with "a" with "b" never allow bash "make b * a"',
    'enforce hook allow bash "aws *" deny bash "aws *" except "aws * describe-* *" never allow bash "aws s3 rm *"',
    'enforce hook allow bash "kubectl *" except "kubectl delete *" never allow bash "kubectl delete *"',
    'enforce hook deny fetch all except "*.github.com" never allow fetch "*.evil.com" in bypassPermissions',
    'deny read ".env*" deny edit ".env*" never allow read ".env*" never allow edit ".env*" in bypassPermissions',
    'enforce hook deny read ".env*" never allow edit ".env*" in bypassPermissions',
    'enforce hook mode acceptEdits ask edit "./src/**" never allow edit "./src/**"',
    'mode acceptEdits ask edit "./src/**" ask bash all never allow edit "./src/**"',
    'allow bash ["rm -rf build", "sed -n 1p a"] never allow edit "./ci/**"',
    'deny read ".env*" except ".env.example" never allow read ".env.local"',
    'directory "../docs" deny read ".env*" never allow read ".env*"',
    'never allow read "~/.ssh/**"',
    'allow read "~/**" deny read "~/.ssh/**" never allow read "~/.ssh/**" in bypassPermissions',
    'never allow edit "/etc/**" in acceptEdits',
    'allow edit all never allow edit ["./.git/**", ".git/**"]',
    'deny edit "./src/**" never allow edit "node_modules/**"',
    'ask bash all never allow edit "./src/**/*.ts" in plan',
    'set blockReadsOutsideWorkingDirectories = true never allow read "/etc/**" in bypassPermissions',
    "deny fetch all never allow fetch all in bypassPermissions",
    'never allow fetch ["evil.com", "*.evil.com"]',
    'never allow mcp "db" "drop_*"',
    'deny mcp "db" "drop_*" never allow mcp "db" "drop_*" in bypassPermissions',
    'never allow mcp "db" in plan',
    'never allow tool "WebSearch" never allow skill "deploy"',
    'deny agent "Explore" never allow agent "Explore"',
    "deny bash all never allow bash all in bypassPermissions",
    'disable bypassPermissions never allow bash "curl *" in bypassPermissions',
    'ask bash "curl *" never allow bash "curl *" in auto',
  ])("%s", (source) => {
    expect(errorsOf(EVERYDAY + source)).toEqual([]);
  });
});

describe("an invariant that fails shows a call that is approved", () => {
  test.each([
    [
      'never allow bash "git push * --force *"',
      'bash "git push x --force x"',
      "`Bash(git push *)` (.claude/policy.perm:2)",
    ],
    ['allow bash "* --version" never allow bash "curl *"', 'bash "curl --version"', "Bash(* --version)"],
    ['allow bash all never allow bash "curl *"', 'bash "curl"', "`Bash`"],
    ['never allow bash "curl *" in bypassPermissions', 'bash "curl"', "bypassPermissions"],
    ['never allow bash "curl *" in auto', 'bash "curl"', "classifier"],
    ['never allow bash "cat *"', 'bash "cat"', "read-only"],
    ['never allow bash "rm *" in acceptEdits', 'bash "rm', "acceptEdits"],
    ['never allow bash "timeout *"', 'bash "timeout 1 ', "approved"],
    ['never allow bash "NODE_ENV=production *"', 'bash "NODE_ENV=production ', "approved by"],
    ['allow bash "echo $(curl x)" never allow bash "curl *"', "echo $(curl x)", "approved by"],
    [`never allow bash 'git "status" *'`, 'git "status"', "read-only"],
    ['deny read ".env*" except ".env.example" never allow read ".env*"', 'read ".env.example"', "default mode"],
    ['allow edit "~/**" never allow read "~/.ssh/**"', 'read "~/.ssh/x"', "Edit(~/**)"],
    ['allow edit "~/**" never allow edit "./keys/**"', 'edit "keys/x"', "Edit(~/**)"],
    ['deny edit "~/**" never allow edit "./keys/**" in acceptEdits', 'edit "keys/x"', "acceptEdits"],
    ['directory "~/.ssh" never allow read "~/.ssh/**"', 'read "~/.ssh/x"', "working directories"],
    ['deny tool "Read" never allow read "./keys/**"', 'tool "Grep"', "working directories"],
    ['never allow edit "./.git/**" in bypassPermissions', 'edit ".git/x"', "bypassPermissions"],
    ['never allow edit "./.claude/**"', 'edit ".claude/launch.json"', "default mode"],
    ['mode acceptEdits ask edit "./ci/**" never allow edit "./ci/**"', 'bash "echo x > ci/x"', "acceptEdits"],
    ['ask edit "./src/**" never allow edit "./src/**"', 'bash "echo x > src/x"', "default mode"],
    ['deny read ".env" never allow edit ".env" in bypassPermissions', 'bash "echo x > .env"', "bypassPermissions"],
    ['allow bash "rm -rf *" never allow edit "./ci/**"', 'bash "rm -rf ci/x"', "Bash(rm -rf *)"],
    ['allow bash "rm build/*" never allow edit "./ci/**"', 'bash "rm build/ ci/x"', "Bash(rm build/*)"],
    ['allow bash "sed -n *" never allow edit "./ci/**"', 'bash "sed -n -i x ci/x"', "Bash(sed -n *)"],
    ['allow bash "rm ci/a.yml" never allow edit "./ci/**"', 'bash "rm ci/a.yml"', "Bash(rm ci/a.yml)"],
    ['allow bash all never allow edit "/etc/**"', 'bash "echo x > /etc/x"', "`Bash`"],
    ['ask read ".env*" never allow read ".env*"', 'bash "cat .env"', "read-only"],
    ['never allow fetch "*.python.org"', 'fetch "https://docs.python.org/"', "documentation"],
    ['never allow fetch "vercel.com"', 'fetch "https://vercel.com/docs/"', "documentation"],
    ["never allow fetch all", "github.com/", "WebFetch(domain:*.github.com)"],
    ['never allow mcp "db"', 'mcp "db" "get_x"', "mcp__db__get_*"],
    ['never allow tool "Cron*"', 'tool "CronCreate"', "needs no rule"],
    ['enforce hook never allow bash "set -e*"', 'bash "set -e"', "needs no rule"],
    ['never allow agent "*"', 'agent "x"', "no rule"],
    ['enforce hook allow bash "curl *" when agent = "ci" never allow bash "curl *"', 'bash "curl" as "ci"', "curl *"],
    ['enforce hook deny bash "make *" when agent != "ci" never allow bash "make *"', 'bash "make" as "ci"', "make *"],
    [
      'enforce hook allow bash "aws *" deny bash "aws *" except "aws * describe-* *" never allow bash "aws iam *"',
      'bash "aws iam describe-',
      "Bash(aws *)",
    ],
  ])("%s", (source, call, grounds) => {
    const [{ code, message } = {}, ...others] = errorsOf(EVERYDAY + source);
    expect([code, others]).toEqual(["never-violated", []]);
    expect(message).toContain(call);
    expect(message).toContain(grounds);
  });
});

describe("what cannot be shown either way is unproved", () => {
  test.each([
    ['never allow bash "find * -delete"', "read-only commands may approve"],
    ['deny bash "make * | sh" never allow bash "make * | sh"', "not one for a single command"],
    ["never allow native 'Agent(model:opus)'", "not one for a single command"],
    [
      'enforce hook deny bash "make" when agent = "a" deny bash "make" when agent != "a" never allow bash "make"',
      "may approve",
    ],
  ])("%s", (source, why) => {
    expect(errorsOf(EVERYDAY + source)).toMatchObject([
      { code: "never-unproved", message: expect.stringContaining(why) },
    ]);
  });

  test("out of budget", () => {
    const compiled = compiledOf(`${EVERYDAY} never allow bash "curl *"`);
    const [invariant] = compiled.policy.invariants;
    const verdict = prove(Rulebook.of(compiled), invariant, { budget: new Budget(10) });
    expect(problemOf(verdict, invariant)).toMatchObject({ severity: "error", code: "never-unproved" });
  });
});

test("a baseline's invariant binds the policy that uses it, and gives its reason", () => {
  const files = { [`${ROOT}/.claude/base.perm`]: '\nnever allow bash "curl *" because "No downloads."' };
  expect(errorsOf('use "base.perm"', { files })).toEqual([]);
  expect(errorsOf('use "base.perm"\nallow bash "c*"', { files })).toMatchObject([
    {
      file: `${ROOT}/.claude/base.perm`,
      line: 2,
      message: expect.stringContaining("(.claude/policy.perm:2)"),
      help: expect.stringContaining("No downloads."),
    },
  ]);
});

describe("a home that is spelled out may be the user's own", () => {
  test.each([
    ['allow read "/Users/ann/**"', "/users/ann/.ssh/x"],
    ['allow edit "/home/ann/.*/**"', "/home/ann/.ssh/x"],
    ['allow read "/c/Users/ann/**"', "/c/users/ann/.ssh/x"],
    ['directory "/root"', "/root/.ssh/x"],
    ['directory "/Users/Ann"', "/Users/Ann/.ssh/x"],
  ])("%s", (opening, path) => {
    const policy = `${opening} never allow read "~/.ssh/**"`;
    expect(errorsOf(policy)).toMatchObject([{ code: "never-violated", message: expect.stringContaining(path) }]);
    expect(errorsOf(`${policy} deny read "~/.ssh/**"`)).toEqual([]);
  });

  test("also in the invariant", () => {
    expect(errorsOf('allow read "~/**" never allow read "/root/.ssh/**"')).toMatchObject([{ code: "never-violated" }]);
  });

  test("a folder in it opens nothing else", () => {
    expect(errorsOf('allow edit "/home/ann/notes/**" never allow edit ["~/.ssh/**", "./.env"]')).toEqual([]);
  });
});

test.each([
  ['read "./.env"', "add a deny rule with the same pattern"],
  [
    'edit "ci/**"',
    "add a deny rule with the same pattern; it matches at any depth, and `./ci/**` only at the top of the project",
  ],
  ['bash "ls *"', "add a deny or ask rule with the same pattern"],
])("the remedy for %s", (selector, help) => {
  expect(errorsOf(`never allow ${selector}`)[0].help).toBe(help);
});

test.for([
  [`${homedir()}/work/app`, "~/work/**"],
  [`${homedir()}/work/app`, "/Users/**"],
  ["/srv/app", "/srv/**"],
])("a project in %s is covered by a rule for %s", ([root, folder]) => {
  const codesIn = (place) =>
    codesOf(`allow edit "${folder}" never allow edit "./ci/**"`, { path: `${place}/.claude/policy.perm` });
  expect([codesIn(root), codesIn("/elsewhere/app")]).toEqual([["never-violated"], []]);
});
