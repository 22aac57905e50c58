import fc from "fast-check";
import { expect, test } from "vitest";
import { measureCoverage } from "../../../compiler/analysis/testing/coverage.js";
import { failuresOf, runTests } from "../../../compiler/analysis/testing/run-tests.js";
import { createEngine } from "../../../runtime/index.js";
import { PLACES } from "../../support/policy.js";
import { compiledOf } from "./support.js";

const resultsOf = ({ policy, table }) => runTests(policy.tests, table, PLACES);

function coverageOf(source) {
  const compiled = compiledOf(source);
  return measureCoverage(compiled, resultsOf(compiled), PLACES);
}

test("each pattern of a statement counts, and the standard files do not", () => {
  const { total, uncovered } = coverageOf('use std/secrets allow bash ["a", "b"] test "t" { expect allow bash "a" }');
  expect([total, uncovered.map(({ pattern }) => pattern)]).toEqual([2, ["b"]]);
});

test("a negation is covered by the test of what it lets through", () => {
  const source = `deny native ['Read(.env*)', 'Read(!.env.a)', 'Read(!.env.b)'] test "t" { expect allow read ".env.a" }`;
  expect(coverageOf(source).uncovered.map(({ pattern }) => pattern)).toEqual(["Read(.env*)", "Read(!.env.b)"]);
});

const RULES = [
  ...["allow", "ask", "deny"].flatMap((effect) =>
    ['bash "a *"', 'bash "a b *"', 'bash "c"', 'edit "./out/**"', 'read "/srv/**"'].map((it) => `${effect} ${it}`),
  ),
  'deny bash "a *" with "-f"',
  'deny read "*.key" except "pub.key"',
];
const HOOK_RULES = [
  'deny bash "a *" except "a b"',
  'allow bash "c" when agent = "ci"',
  'ask edit "./out/**" except "./out/x"',
];
const CALLS = [
  ...["a", "a b", "a x -f", "a b && c", "c > out/x", "sh -c 'a b'", "cat /srv/x"].map((line) => `bash "${line}"`),
  'bash "c" as "ci"',
  'edit "out/y"',
  'read "a.key"',
];

test.each([
  ["", RULES],
  ["enforce hook", [...RULES, ...HOOK_RULES, ...HOOK_RULES]],
])(
  "coverage agrees with compiling the policy without each rule: %j",
  (header, pool) => {
    const law = (rules, calls) => {
      const compile = (lines, expectations) =>
        compiledOf(`${[header, ...lines].join("\n")}\ntest "t" { ${expectations.join(" ")} }`);
      const draft = compile(
        rules,
        calls.map((call) => `expect allow ${call}`),
      );
      const engine = createEngine(draft.table, PLACES);
      const expectations = draft.policy.tests[0].expectations.map(
        ({ call, agent }, at) => `expect ${engine.decide(call, { agent }).decision} ${calls[at]}`,
      );
      const passesWithout = (at) => failuresOf(resultsOf(compile(rules.toSpliced(at, 1), expectations))).length === 0;
      const compiled = compile(rules, expectations);
      const { uncovered } = measureCoverage(compiled, resultsOf(compiled), PLACES);
      expect(uncovered.map(({ statement }) => statement.line - 2)).toEqual([...rules.keys()].filter(passesWithout));
    };
    const some = (items, maxLength) => fc.array(fc.constantFrom(...items), { minLength: 1, maxLength });
    fc.assert(fc.property(some(pool, 6), some(CALLS, 5), law), { seed: 7, numRuns: 100 });
  },
  60_000,
);
