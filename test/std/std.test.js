import { describe, expect, test } from "vitest";
import { failuresOf, runTests } from "../../compiler/analysis/testing/run-tests.js";
import { checkPolicy } from "../../compiler/checks/index.js";
import { compilePolicy } from "../../compiler/compile.js";
import { readStd, stdNames } from "../../compiler/policy/std.js";
import { formatPolicySync } from "../../grammar/format/format.js";
import { nodeHost } from "../../runtime/node.js";
import { engineOf, memoryHost, PLACES, ROOT } from "../support/policy.js";

const FILES = stdNames(nodeHost).map((name) => readStd(name, nodeHost));
const PLAIN = FILES.filter(({ name }) => !["std/dev", "std/guard"].includes(name));

const needsHook = (source) =>
  /^use std\/(?:dev|guard)$| that /m.test(source.replaceAll(/#.*|because .*|^test .*/gm, ""));

const build = (source, scope) =>
  compilePolicy(needsHook(source) ? `${source}\nenforce hook` : source, {
    path: `${ROOT}/.claude/policy.perm`,
    host: memoryHost(),
    scope,
  });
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
  test.each(["project", "user", "managed"])("passes its tests and every check in %s scope", (scope) => {
    const compiled = build(file.source, scope);
    expect(faults(compiled).join("\n")).toBe("");
    expect(compiled.policy.hook !== undefined).toBe(["std/dev", "std/guard"].includes(file.name));
    expect(compiled.policy.tests.length).toBeGreaterThan(0);
    expect(failures(compiled.policy.tests, compiled).join("\n")).toBe("");
  });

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

describe.for([
  ["the plain files", PLAIN, ""],
  ["the plain files under the hook", PLAIN, "\nenforce hook"],
])("%s together", ([, used, hook]) => {
  test("pass every check", () => {
    expect(faults(build(using(used) + hook, hook ? "project" : "user")).join("\n")).toBe("");
  });

  test("still deny what each denies, in either order", () => {
    const tests = used.flatMap((file) => expectationsOf(file, "deny"));
    for (const files of [used, used.toReversed()])
      expect(failures(tests, build(using(files) + hook)).join("\n")).toBe("");
  });

  test("still allow what each convenience allows", () => {
    const tests = used.filter(({ kind }) => kind === "convenience").flatMap((file) => expectationsOf(file, "allow"));
    expect(failures(tests, build(using(used) + hook)).join("\n")).toBe("");
  });

  test("approve nothing that one of them asks about", () => {
    const results = runTests(
      used.flatMap((file) => expectationsOf(file, "ask")),
      build(using(used) + hook).table,
      PLACES,
    );
    expect(results.flatMap(({ outcomes }) => outcomes).filter(({ actual }) => actual.decision === "allow")).toEqual([]);
  });
});

test("all the files build together", () => {
  expect(build(using(FILES)).diagnostics).toEqual([]);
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

test.each(['git show "$SHA"', 'git commit -m "$MSG"', "git ls-files | xargs wc -l", "echo $(date)"])(
  "an unknown word in %s raises no alarm about another command",
  (command) => {
    const engine = engineOf(`${using(PLAIN.filter(({ name }) => name !== "std/ci"))}\nenforce hook`);
    expect(engine.decide({ tool: "Bash", input: { command } }, { mode: "bypassPermissions" }).decision).toBe("allow");
  },
);
