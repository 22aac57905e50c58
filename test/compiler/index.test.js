import { expect, test } from "vitest";
import { checkPolicy, compile, diffPolicies, formatPolicy, testPolicy } from "../../compiler/index.js";

const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test("testPolicy reports each expectation, and takes params", () => {
  const source = 'allow bash "deploy {id}"\ntest "own" {\n  expect allow bash "deploy acme"\n}';
  expect(testPolicy(source, { params: { id: "acme" } })).toMatchObject({ ok: true, tests: [{ passed: true }] });
  const failed = testPolicy(source, { params: { id: "beta" } });
  expect([failed.ok, codesOf(failed)]).toEqual([false, ["test-failed"]]);
  expect(failed.tests[0].expectations).toMatchObject([{ line: 3, expected: "allow", actual: { decision: "ask" } }]);
  expect(testPolicy("allow")).toMatchObject({ ok: false, tests: [] });
});

test("checkPolicy finds lints, dead guards and errors", () => {
  const shadowed = checkPolicy('allow bash "make a" deny bash "make *"');
  expect(codesOf(shadowed)).toContain("shadowed-allow");
  expect(checkPolicy('deny bash "git push:*"').ok).toBe(false);
  expect(checkPolicy("allow").ok).toBe(false);
  expect(checkPolicy('allow edit "./t/{id}/**"', { params: { id: "a[1]" } })).toEqual({ ok: true, diagnostics: [] });
});

test("checkPolicy does not take a push to another branch for a way past a rule", () => {
  const source = 'enforce hook allow bash "git push *" deny bash "git push *" when branch != "main"';
  expect(codesOf(checkPolicy(source))).not.toContain("leaky-deny");
});

test("diffPolicies tells a widening from a rewording, and takes params", () => {
  const options = { params: { id: "acme" } };
  const before = 'allow bash "deploy {id}"';
  expect(diffPolicies(before, 'allow bash "deploy acme"', options).report).toMatchObject({ equivalent: true });
  expect(diffPolicies(before, "", options).report).toMatchObject({ equivalent: false, widened: false });
  expect(diffPolicies("", before, options).report).toMatchObject({
    widened: true,
    changes: [{ kind: "newly-allowed", call: { input: { command: "deploy acme" } } }],
  });
  expect(diffPolicies("", "allow")).toEqual({ diagnostics: [expect.objectContaining({ severity: "error" })] });
});

test("formatPolicy gives the text, or why there is none", async () => {
  expect(await formatPolicy('allow   bash ["a","b"]', { printWidth: 12, tabWidth: 4 })).toEqual({
    source: 'allow bash [\n    "a",\n    "b",\n]\n',
    diagnostics: [],
  });
  expect(await formatPolicy("\nallow", { path: "a.perm" })).toEqual({
    diagnostics: [expect.objectContaining({ severity: "error", file: "a.perm", line: 2 })],
  });
});

test("a guard for a program's own tool compiles, and no fix renames it", () => {
  const source = 'deny tool "run_command"';
  expect(compile(source).table.rules).toMatchObject([{ native: "run_command" }]);
  const [found] = checkPolicy(source).diagnostics;
  expect([found.code, found.severity, found.fix]).toEqual(["unknown-tool", "error", undefined]);
});
