import { expect, test } from "vitest";
import { check, fixed } from "../../support/checks.js";
import { codesOf, HOME, ROOT, tableOf } from "../../support/policy.js";

const files = { [`${ROOT}/app/[id]/page.tsx`]: "" };
const hooked = (rule) => `enforce hook\n${rule}`;

test.each([
  ['deny bash "rm *" when path = "./app/[id]/**"', "literal-brackets"],
  ['ask bash ["rm *", "mv *"] when cwd = ["./lib/**", "./app/[id]/**"]', "literal-brackets"],
  ['allow bash "rm *" when path != "./app/[id]/**"', "literal-brackets"],
  ['deny bash "rm *" when path = "*.{key, pem}"', "stray-space"],
  ['deny bash "make *" when env.STAGE = "{prod, live}"', "stray-space"],
  ["deny bash \"rm *\" when path = '*.{key,pem}'", "unmatchable-path"],
  ['deny bash "rm *" when path = ".env, *.pem"', "foreign-syntax"],
  ['deny bash "curl *" when host = ".example.com"', "invalid-domain"],
  ['deny bash all when input.command = "git push:*"', "misplaced-colon"],
])("%s does not build", (rule, code) => {
  expect(codesOf(hooked(rule), { files })).toEqual([code]);
  expect(check(hooked(rule), { files }).filter(({ severity }) => severity === "error")).toMatchObject([{ code }]);
});

test("the finding is on the value, and no fix touches it", () => {
  const policy = hooked('deny bash "rm *" when cwd = "./app/[id]/**"');
  const [{ start, end, message }] = check(policy, { files });
  expect([policy.slice(start, end), message]).toEqual(['"./app/[id]/**"', expect.stringContaining("`cwd = ")]);
  expect(fixed(policy, { files })).toBe(policy);
});

test.each(['allow bash "rm *" when path = "./app/[id]/**"', 'deny bash "rm *" when path != "./app/[id]/**"'])(
  "%s lets nothing through, so it is a warning",
  (rule) => {
    expect(codesOf(hooked(rule), { files })).toEqual([]);
    expect(check(hooked(rule), { files })).toContainEqual(
      expect.objectContaining({ code: "literal-brackets", severity: "warning" }),
    );
  },
);

test.each([
  "deny bash \"rm *\" when path = './app/\\[id\\]/**'",
  'deny bash all when input.command = "* && curl * | sh"',
  'deny bash "git push *" when branch = "{main, master}"',
])("%s builds", (rule) => {
  expect(codesOf(hooked(rule), { files })).toEqual([]);
});

test("a user's conditions are checked too", () => {
  const policy = hooked('deny bash "rm *" when path = "./app/[...slug]"');
  expect(codesOf(policy, { path: `${HOME}/.claude/policy.perm`, scope: "user" })).toEqual(["literal-brackets"]);
});

test("the table holds no place of a value", () => {
  expect(JSON.stringify(tableOf(hooked('deny bash "rm *" when branch = "main"')))).not.toContain("written");
});
