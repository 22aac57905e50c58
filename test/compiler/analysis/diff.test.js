import { describe, expect, test } from "vitest";
import { describeExample } from "../../../compiler/analysis/describe.js";
import { diffRules } from "../../../compiler/analysis/diff/diff.js";
import { Rulebook } from "../../../compiler/analysis/rulebook.js";
import { compiledOf } from "./support.js";

const diff = (before, after, steps) => diffRules(...[before, after].map((it) => Rulebook.of(compiledOf(it))), steps);
const hooked = (...sources) => sources.map((source) => `enforce hook ${source}`);

describe("equivalent", () => {
  test.each([
    ['allow bash ["a *", "b *"]', "allow native ['Bash(b:*)', 'Bash(a *)']"],
    ['allow bash ["git *", "git push *", "git commit"]', 'allow bash "git *"'],
    ['deny bash "a *"', 'deny bash ["a", "a **"]'],
    ['deny bash "a *" ask bash "a b *" allow bash "a c *"', 'deny bash "a *"'],
    ['allow bash all allow bash "a *"', "allow bash all"],
    ["allow bash all", "allow native 'Bash(*)'"],
    ['allow read "./src/**" allow edit "./.git/**" allow tool ["TodoWrite", "Agent"]', ""],
    ['deny read ["*.pem", "keys/a.pem"]', 'deny read "**/*.pem"'],
    ['allow mcp "db" allow mcp "db" "get_*"', 'allow mcp "db" "*"'],
    ['allow fetch ["*.x.com", "a.x.com", "docs.python.org"]', 'allow fetch "*.X.com"'],
    hooked('deny bash "a *" except ["a b", "a c"]', 'deny bash "a *" except ["a c", "a b"]'),
    hooked('deny bash "a *" deny bash "a b *" with "-f"', 'deny bash "a *"'),
    hooked('deny bash ["git push *", "git push --force *"]', 'deny bash "git push *"'),
    hooked('deny bash ["rm -rf *", "rm -rf build *"]', 'deny bash "rm -rf *"'),
    hooked('deny edit ["./keys/**", "./keys/a/b.pem"]', 'deny edit "./keys/**"'),
  ])("%s ≡ %s", (before, after) => {
    expect(diff(before, after)).toMatchObject({ changes: [], doubts: [] });
  });
});

describe("different", () => {
  test.each([
    ['allow bash "npm test *"', 'allow bash "npm *"', ['newly-allowed bash "npm"']],
    ['allow bash "a *" deny bash "a * -f"', 'allow bash "a *"', ['newly-allowed bash "a x -f"']],
    ['allow bash "a b" deny bash "a *"', 'allow bash "a b"', ['newly-allowed bash "a b"', 'no-longer-denied bash "a"']],
    ['deny bash "a"', 'ask bash "a"', ['no-longer-denied bash "a"']],
    ['ask bash "a *"', 'deny bash "b"', ['no-longer-asked bash "a"', 'newly-denied bash "b"']],
    ['allow bash ["a", "b"]', 'ask bash "a"', ['newly-asked bash "a"', 'no-longer-allowed bash "b"']],
    ["", 'allow bash "ls *"', ['newly-allowed bash "ls\\nls"']],
    ['allow bash "find *"', 'allow bash ["find *", "find . -delete"]', ['newly-allowed bash "find . -delete"']],
    ['allow bash "**"', "allow bash all", ['newly-allowed bash "some-command $(other-command)"']],
    ['deny read ".env*"', 'deny read ".env*" except ".env.example"', ['newly-allowed read ".env.example"']],
    ['ask read "/srv/**"', 'ask read "/srv/**" allow read "/srv/**"', ['newly-allowed bash "cat /srv/x"']],
    ['deny read "a" deny edit "a"', 'deny read "a"', ['no-longer-denied bash "echo x > a"']],
    ["allow native 'Read(*)'", 'allow tool "Read"', ['newly-allowed read "/some-directory/some-file"']],
    ["", 'allow fetch "*.x.com"', ['newly-allowed fetch "https://y.x.com/"']],
    ["", 'deny bash "curl * | sh"', ['newly-denied bash "curl x | sh"']],
    ["", 'deny mcp "db"', ['newly-denied mcp "db" "x"']],
    ["", 'deny agent "Explore"', ['newly-denied agent "Explore"']],
    [...hooked('deny bash "a *" with "-f"', 'deny bash "a *" with ["-f", "-g"]'), ['newly-denied bash "a -g"']],
    [
      ...hooked('deny bash "a *" except "a b"', 'deny bash "a *" except ["a b", "a c"]'),
      ['no-longer-denied bash "a c"'],
    ],
    ['deny read "a"', 'deny read "a" deny bash "cat a"', ['newly-denied bash "xargs cat a"']],
    [...hooked("", 'allow bash "git status"'), ['newly-allowed bash "env git status"']],
    [...hooked("allow tool all", 'allow tool all allow skill "a"'), ['newly-allowed skill "a"']],
    [...hooked("", 'allow bash "a *" when agent = "ci"'), ['newly-allowed bash "a" as "ci"']],
  ])("%s → %s", (before, after, expected) => {
    const { changes, doubts } = diff(before, after);
    expect(changes.map((change) => `${change.kind} ${describeExample(change)}`)).toEqual(expected);
    expect(doubts).toEqual([]);
  });
});

describe("under the hook, a rule counts for the other spellings that it stops", () => {
  test.each([
    ['deny bash ["git *--force*", "git push --force *"]', 'deny bash "git *--force*"', 'bash "git push -f"'],
    ['ask bash ["* -rf*", "rm -rf *"]', 'ask bash "* -rf*"', 'bash "rm -r -f"'],
    ['deny bash "git push --force *" except "git push --force *"', "", 'bash "git push -f"'],
    ['deny bash "npm install *" except "npm install *"', "", 'bash "npm i"'],
    [
      'deny bash "npm *" except "npm i *" deny bash "npm install *"',
      'deny bash "npm *" except "npm i *"',
      'bash "npm i"',
    ],
    ['deny bash "gcloud * delete *"', 'deny bash "gcloud * delete **"', 'bash "gcloud x delete"'],
    ['deny edit ["*.pem", "./keys/a.pem"]', 'deny edit "*.pem"', 'bash "rm -r keys"'],
  ])("%s → %s", (before, after, call) => {
    expect(diff(...hooked(before, after)).changes.map(describeExample)).toEqual([call]);
    expect(diff(...hooked(after, before)).changes.map(describeExample)).toEqual([call]);
  });

  test("and is left in doubt where no such spelling is found", () => {
    const { changes, doubts } = diff(...hooked('deny bash ["a *-*", "a b -x *"]', 'deny bash "a *-*"'));
    expect([changes, doubts]).toMatchObject([[], [{ why: "unconfirmed" }]]);
  });
});

test("a broad rule covers nothing in auto, which drops it", () => {
  const scoped = (source) => Rulebook.of(compiledOf(`mode auto ${source}`, { scope: "user" }));
  const { changes } = diffRules(scoped('allow bash "npm run *"'), scoped('allow bash ["npm run *", "npm run x *"]'));
  expect(changes).toMatchObject([{ kind: "newly-allowed", mode: "auto", call: { input: { command: "npm run x" } } }]);
});

test("a rule that no example tells apart is left in doubt", () => {
  expect(diff("", 'allow bash "a * > b"')).toMatchObject({ changes: [], doubts: [{ why: "unconfirmed" }] });
});

test("a comparison that runs out of budget is left in doubt", () => {
  const { doubts } = diff('allow bash ["git *", "git push *"]', 'allow bash "git *"', 5);
  expect(doubts).toMatchObject([{ why: "out-of-budget", edit: "removed", rule: { native: "Bash(git push *)" } }]);
});

test("a change names only the rules that bring it about, with their clauses", () => {
  const { changes } = diff(...hooked('allow bash "a *"', 'allow bash "a *" deny bash "a *" except "a b *"'));
  expect(changes).toMatchObject([
    {
      kind: "newly-denied",
      causes: [
        { edit: "added", rule: { effect: "deny" }, clauses: 'except "a b *"' },
        { edit: "removed", isReworded: true },
      ],
    },
  ]);
});

test("what a new guard stops does not hide what a new allow rule opens", () => {
  const { changes } = diff(...hooked("", 'allow bash "a *" deny bash "a" when agent != "ci"'));
  expect(changes.map(({ kind }) => kind)).toEqual(["newly-allowed", "newly-denied"]);
});
