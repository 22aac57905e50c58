import { expect, test } from "vitest";
import { codesOf, compileText, permissionsOf, ROOT, tableOf } from "../../support/policy.js";

const beside = (files) => ({
  files: Object.fromEntries(Object.entries(files).map(([name, text]) => [`${ROOT}/.claude/${name}`, text])),
});

test("a file that is used twice is added once, and its names are visible", () => {
  const files = beside({ "a.perm": 'use "c.perm"', "b.perm": 'use "./c.perm"', "c.perm": 'let c = "x" deny bash "c"' });
  expect(permissionsOf('use "a.perm" use "b.perm" allow bash c', files)).toEqual({
    allow: ["Bash(x)"],
    deny: ["Bash(c)"],
  });
});

test("a used file sees neither its user's names nor its siblings'", () => {
  expect(codesOf('let x = "1" use "a.perm"', beside({ "a.perm": "deny bash x" }))).toEqual(["unknown-name"]);
  const siblings = beside({ "a.perm": 'let x = "1"', "b.perm": "deny bash x" });
  expect(codesOf('use "a.perm" use "b.perm"', siblings)).toEqual(["unknown-name"]);
});

test("the table names files the same on every machine", () => {
  const files = {
    "/home/dev/platform/base.perm": 'deny bash "a"',
    "/home/dev/node_modules/@acme/rules/main.perm": 'use "more.perm"',
    "/home/dev/node_modules/@acme/rules/more.perm": 'deny bash "b"',
  };
  const table = tableOf('use "../../platform/base.perm" use "@acme/rules/main.perm" use std/secrets', { files });
  expect(new Set(table.rules.map(({ file }) => file))).toEqual(
    new Set(["../platform/base.perm", "node_modules/@acme/rules/more.perm", "std/secrets.perm"]),
  );
  expect(JSON.stringify(table)).not.toContain("/home/dev");
});

test("a cycle names its files", () => {
  const { diagnostics } = compileText('use "a.perm"', beside({ "a.perm": 'use "b.perm"', "b.perm": 'use "a.perm"' }));
  expect(diagnostics).toMatchObject([
    { code: "use-cycle", message: expect.stringMatching(/a.perm → .*b.perm → .*a.perm/) },
  ]);
});

test("missing files are errors, with a guess for a standard one", () => {
  expect(compileText('use std/secrts use "nope.perm"').diagnostics).toMatchObject([
    { code: "unknown-std", help: "did you mean `std/secrets`?" },
    { code: "file-not-found" },
  ]);
});

test("a syntax error in a used file is reported there, and gives no table", () => {
  const { table, diagnostics } = compileText('use "a.perm"', beside({ "a.perm": "\ndeny bash" }));
  expect(table).toBeUndefined();
  expect(diagnostics).toMatchObject([{ file: `${ROOT}/.claude/a.perm`, line: 2 }]);
});

test("a chain of uses has a limit", () => {
  const chain = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`${n}.perm`, `use "${n + 1}.perm"`]));
  expect(codesOf('use "0.perm"', beside(chain))).toEqual(["limit-exceeded"]);
});

test("the mode and directories of a used file are left out, with a warning", () => {
  const files = beside({ "a.perm": 'mode bypassPermissions directory "/"' });
  expect(permissionsOf('use "a.perm"', files)).toEqual({});
  expect(codesOf('use "a.perm"', files)).toEqual(["entry-only", "entry-only"]);
});

test("two files cannot set one key to two values", () => {
  const files = beside({ "a.perm": "set blockReadsOutsideWorkingDirectories = true" });
  expect(codesOf('use "a.perm" set blockReadsOutsideWorkingDirectories = true', files)).toEqual([]);
  expect(codesOf('use "a.perm" set blockReadsOutsideWorkingDirectories = false', files)).toEqual([
    "conflicting-setting",
  ]);
});
