import { describe, expect, test } from "vitest";
import { checkPolicy } from "../../compiler/checks/index.js";
import { compilePolicy } from "../../compiler/compile.js";
import { readStd, stdNames } from "../../compiler/std.js";
import { failuresOf, runTests } from "../../compiler/testing/run-tests.js";
import { formatPolicySync } from "../../grammar/format/format.js";
import { engineOf, HOME, memoryHost, ROOT } from "../support/policy.js";

const FILES = stdNames().map(readStd);
const PLACES = { cwd: ROOT, home: HOME, host: { realpath: (path) => path } };

const build = (source, scope) =>
  compilePolicy(source, { path: `${ROOT}/.claude/policy.perm`, host: memoryHost(), scope });
const using = (files) => files.map(({ name }) => `use ${name}`).join("\n");
const failures = (tests, { table }) =>
  failuresOf(runTests(tests, table, PLACES)).map(({ message, line }) => `${line}: ${message}`);
const faults = (compiled) =>
  [...compiled.diagnostics, ...checkPolicy(compiled, memoryHost())]
    .filter(({ severity }) => severity !== "info")
    .map(({ message }) => message);

/** A file's tests, with only the expectations of one decision. */
function expectationsOf({ source }, decision) {
  return build(source).policy.tests.map((it) => ({
    ...it,
    expectations: it.expectations.filter((expectation) => expectation.decision === decision),
  }));
}

describe.each(FILES)("$name", (file) => {
  test.each(["project", "user", "managed"])(
    "passes its tests and every check in %s scope, without the hook",
    (scope) => {
      const compiled = build(file.source, scope);
      expect(faults(compiled)).toEqual([]);
      expect(compiled.policy.hook).toBeUndefined();
      expect(compiled.policy.tests.length).toBeGreaterThan(0);
      expect(failures(compiled.policy.tests, compiled)).toEqual([]);
    },
  );

  test("is formatted, summed up in a line, defines no name, and gives a reason for each guard", () => {
    expect(formatPolicySync(file.source)).toBe(file.source);
    expect(file.summary).toMatch(/^[A-Z].{20,72}\.$/);
    expect(file.source).not.toMatch(/^(?:let|mode|directory) /m);
    expect(build(file.source).policy.rules.filter(({ effect, reason }) => effect !== "allow" && !reason)).toEqual([]);
  });

  test("only allows or only denies", () => {
    const effects = build(file.source).policy.rules.map(({ effect }) => effect);
    expect(effects).not.toContain(file.kind === "guard" ? "allow" : "deny");
  });
});

describe("all together", () => {
  test.each(["project", "user"])("pass every check in %s scope", (scope) => {
    expect(faults(build(using(FILES), scope))).toEqual([]);
  });

  test("still deny what each denies, in either order", () => {
    const tests = FILES.flatMap((file) => expectationsOf(file, "deny"));
    for (const files of [FILES, FILES.toReversed()]) expect(failures(tests, build(using(files)))).toEqual([]);
  });

  test("still allow what each convenience allows", () => {
    const tests = FILES.filter(({ kind }) => kind === "convenience").flatMap((file) => expectationsOf(file, "allow"));
    expect(failures(tests, build(using(FILES)))).toEqual([]);
  });

  test("approve nothing that one of them asks about", () => {
    const results = runTests(
      FILES.flatMap((file) => expectationsOf(file, "ask")),
      build(using(FILES)).table,
      PLACES,
    );
    expect(results.flatMap(({ outcomes }) => outcomes).filter(({ actual }) => actual.decision === "allow")).toEqual([]);
  });
});

test.each([
  ['deny read ".env*" except ".env.example"', "allow"],
  ['deny read ".env*"', "deny"],
  ['allow read ".env"', "allow"],
])("std/secrets composes with %s", (own, example) => {
  const engine = engineOf(`use std/secrets\n${own}`);
  const read = (file_path) => engine.decide({ tool: "Read", input: { file_path } }).decision;
  expect([".env", ".env.local", "~/.ssh/config", ".env.example"].map(read)).toEqual(["deny", "deny", "deny", example]);
});
