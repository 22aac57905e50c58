/* "Proved" and "equivalent" against real decisions, for rules with `with`, `that`, `except`, `when` and waivers. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeExample } from "../../../compiler/analysis/describe.js";
import { outcomeOf } from "../../../compiler/analysis/diff/change.js";
import { diffRules } from "../../../compiler/analysis/diff/diff.js";
import { optionsFor } from "../../../compiler/analysis/examples.js";
import { prove } from "../../../compiler/analysis/never/prove.js";
import { Rulebook } from "../../../compiler/analysis/rulebook.js";
import { callOf } from "../../../compiler/calls.js";
import { matchesGlob, readGlob } from "../../../runtime/core/index.js";
import { bookWithGuards, compiledOf, waive } from "./support.js";

const HOOK = "enforce hook mode default\n";
const DEFAULT = `${HOOK}use std/dev use std/guard\n`;

const bookOf = (source) => Rulebook.of(compiledOf(source));
const claimOf = (claim) => compiledOf(`never allow ${claim}`).policy.invariants[0];
const decide = (book, example, mode = "default") =>
  book.engine(book.layouts[0]).decide(example.call, optionsFor(example, mode));

/** Whether the call is approved, and a deny rule with the claim's words would stop it. */
function breaks(book, guard, example) {
  return decide(book, example).decision === "allow" && decide(guard, example).decision === "deny";
}

const SRC = 'edit "./src/**"';
const HOST = 'fetch "a.test"';

describe("a claim is refuted by a call that meets the clauses", () => {
  test.each([
    ['allow bash "rm *" with "-v"', SRC],
    ['allow bash "rm *" with ["--help", "-v"] with "-f"', SRC],
    ['allow bash all with "-v"', SRC],
    ['allow bash "rm *" when option "-v" = true', SRC],
    ['allow bash "truncate *" when option "-s" > 1 and option "-s" < 2', SRC],
    ['allow bash "rm *" when path = "./src/old/*.ts"', SRC],
    ['allow bash "rm *" when path = "*.ts" and path = "./src/old/**"', SRC],
    ['allow bash "rm a.ts" when cwd = "./src/old/**"', SRC],
    ['allow bash "rm *" when cwd = "./build/**"', SRC],
    ['allow bash "rm *" when env.A = "a*" and env.A = "*b"', SRC],
    ['allow bash "rm *" when env.A = "{a,b,c,d,e,f}" and env.B = "{a,b,c,d,e,f}" and branch = "a"', SRC],
    ['allow bash "rm -rf src" when cwd != "./src/**"', SRC],
    ['allow bash "rm *" that edits', SRC],
    ['allow bash "make *" that [builds, edits]', SRC],
    ['allow bash "rm *" except "rm * -f"', SRC],
    ['allow bash "rm build/*"', SRC],
    ['allow bash "rm *.bak"', SRC],
    ['allow bash "cp * -v"', SRC],
    ['allow bash "git *"', SRC],
    ['allow bash "sudo *"', SRC],
    ['allow bash "rm *" deny bash "rm *" except "rm -i *"', SRC],
    ['allow bash "rm *" deny bash "rm *" when option "-i" != true', SRC],
    ['allow bash "rm *" deny bash "rm *" when path != "./src/old/**"', SRC],
    ['allow bash "rm *"', "edit all"],
    ['allow bash "rm *" when path = "./build/**"', 'bash "rm -rf src"'],
    ['allow bash "rm *" when path = "./build/**"', 'bash "rm ../a"'],
    ['allow bash "rm *" when path != "./src/**"', 'bash "rm -rf src"'],
    ['allow bash "rm *" deny bash "rm *" when path = "./src/**"', 'bash "rm -rf src"'],
    ['allow bash "rm -fr *"', 'bash "rm -rf *"'],
    ['allow bash "git push origin main -f"', 'bash "git push --force *"'],
    ['allow bash "git push -f *" that [sends, destroys]', 'bash "git push --force *"'],
    ['allow bash "curl *" that fetches', HOST],
    ['allow bash "curl *" that fetches', "fetch all"],
    ['allow bash "curl *" with "-s"', HOST],
    ['allow bash "curl https://a.test/health"', HOST],
    ['allow bash "git clone https://*.test/a.git"', HOST],
    ['allow bash "git *"', HOST],
    ['allow bash "curl *" ask bash all when path != "./build/**"', HOST],
    ['allow bash "curl *" when cwd = "./build/**" deny bash "curl *" when path != "./src/**"', HOST],
    ['allow bash all that fetches when host = "api.a.test"', 'fetch "*.a.test"'],
    ["use std/dev use std/guard", 'fetch "localhost"'],
    ['use std/guard allow bash "rm *" when path = "./build/**"', 'bash "rm -rf src"'],
    ['allow bash all that edits deny bash all when cwd != "./build/**"', 'bash "rm -rf src"'],
  ])("%s: never allow %s", (rules, claim) => {
    const book = bookOf(HOOK + rules);
    const { kind, counterexample } = prove(book, claimOf(claim));
    expect(kind).toBe("broken");
    expect(breaks(book, bookOf(`${HOOK}deny ${claim}`), counterexample)).toBe(true);
  });
});

test.each(["rm -rf src", "mv src old", "git rm -r src"])("%s takes a claimed folder with it", (command) => {
  const book = bookOf(`${HOOK}allow bash "${command}"`);
  expect(prove(book, claimOf('edit "./src/gen/**"')).counterexample.call.input.command).toBe(command);
  expect(prove(book, claimOf('edit "./lib/gen/**"')).kind).toBe("proved");
});

test.each([
  ["claude", "proved"],
  ["codex", "proved"],
  ["gemini", "broken"],
  ["opencode", "broken"],
  ["copilot", "broken"],
  ["cursor", "broken"],
])("a guard for bypassPermissions holds only where the hook is told of that mode: %s", (target, kind) => {
  const book = bookOf(`${HOOK}allow bash "git *" deny bash "git push *" when mode = bypassPermissions`);
  expect(prove(book, claimOf('bash "git push *" in bypassPermissions'), { target }).kind).toBe(kind);
});

test.each([
  [`${HOOK}allow bash "rm -f *.log" ask bash "rm -rf *"`, 'bash "rm -rf *"'],
  [`${HOOK}allow bash "git push origin main"`, 'bash "git push --force *"'],
  [`${HOOK}allow bash "rm *" when path = "./build/**"`, SRC],
  [`${HOOK}allow bash "rm *" when path = "./build/**"`, 'bash "rm /etc/passwd"'],
  [`${HOOK}allow bash "sed *" with "-n" that reads`, SRC],
  [`${HOOK}allow bash "rm *" with "-v" ask ${SRC}`, SRC],
  [`${HOOK}allow bash "curl *" that fetches when host = "b.test"`, HOST],
  [`${HOOK}allow bash "curl *" ask ${HOST}`, HOST],
  // Without the hook, `deny fetch` does not cover a command either.
  ['allow bash "curl *"', HOST],
  [`${DEFAULT}ask ${HOST}`, HOST],
  [DEFAULT, 'edit "/etc/**"'],
  [`${DEFAULT}allow bash "rm *" when path = "./build/**"`, 'bash "cat /etc/passwd"'],
])("%s: never allow %s is proved", (rules, claim) => {
  expect(prove(bookOf(rules), claimOf(claim)).kind).toBe("proved");
});

test.each([
  ['allow bash "rm *" when path != "./build/**"', 'allow bash "rm -rf src" that [edits, destroys]'],
  ['deny bash "rm *" when path = "./src/**"', 'allow bash "rm -rf src"'],
  ['deny bash "rm *" when path = "./src/**"', 'deny bash "rm -rf src"'],
  ["", 'allow bash "rm -rf src" when path = "./build/**"'],
  ['allow mcp "db" when env.A != "1"', 'allow mcp "db" "get"'],
])("beside %s, adding %s shows under some condition", (shared, added) => {
  const { changes } = diffRules(bookOf(HOOK + shared), bookOf(`${HOOK + shared} ${added}`));
  expect(changes.map(describeExample)).toEqual([expect.stringContaining(" when ")]);
});

describe("random policies", () => {
  // For a longer search, set CLAUSES_SEED and CLAUSES_RUNS.
  const runs = (count) => ({
    seed: Number(process.env.CLAUSES_SEED ?? 5),
    numRuns: Number(process.env.CLAUSES_RUNS ?? count),
  });
  const maybe = (...texts) => fc.oneof(fc.constant(""), fc.constantFrom(...texts));
  const seldom = (...texts) => fc.oneof({ arbitrary: fc.constant(""), weight: 3 }, fc.constantFrom(...texts));
  const condition = fc.constantFrom(
    ...["=", "!="].flatMap((is) => [
      `path ${is} "./build/**"`,
      `path ${is} "./src/**"`,
      `path ${is} "*.log"`,
      `cwd ${is} "./build/**"`,
      `cwd ${is} "./src/**"`,
      `host ${is} "a.test"`,
      `option "-v" ${is} true`,
      `env.A ${is} "1"`,
      `branch ${is} "main"`,
    ]),
  );
  const body = fc.tuple(
    fc.constantFrom("all", '"rm *"', '"rm *"', '"rm -rf src"', '"rm *.log"', '"cp * build"', '"curl *"', '"git *"'),
    seldom('with "-v"', 'with ["-f", "-s"]'),
    seldom("that edits", "that [edits, destroys]", "that fetches", "that [fetches, edits]"),
    seldom('except "rm -v *"', 'except "rm src/*"', 'except "curl -s *"', 'except "rm * -f"'),
    fc.array(condition, { maxLength: 2 }).map((it) => (it.length > 0 ? `when ${it.join(" and ")}` : "")),
  );
  const allow = body.map((parts) => ["allow bash", ...parts]);
  const guard = fc
    .tuple(fc.constantFrom("deny bash", "ask bash"), body)
    .map(([effect, parts]) => [effect, ...parts, "waivable"]);
  const policy = fc.record({
    allows: fc.array(allow, { minLength: 1, maxLength: 2 }),
    guards: fc.array(guard, { maxLength: 2 }),
    waiver: maybe(waive('bash "rm -f *"'), waive('bash "rm -rf src"'), waive('bash "curl -v *"')),
  });
  const build = ({ allows, guards, waiver }) => {
    try {
      return bookWithGuards(guards.flat().join(" "), `${allows.flat().join(" ")} ${waiver}`);
    } catch {
      return fc.pre(false);
    }
  };

  const commands = ["", " -v", " -f", " -s", " -f -v"].flatMap((options) =>
    [
      "rm# -rf src",
      "rm# src/a.ts",
      "rm# src/a.log",
      "rm# a.log",
      "rm# ../src/a.log",
      "cp# a src/a",
      "cp# a build",
      "git rm# src/a",
      "git clone# https://a.test/a",
      "curl# https://a.test/",
      "curl# -o src/a https://a.test/",
    ].map((it) => it.replace("#", options)),
  );
  const examplesFor = (...policies) => {
    const text = JSON.stringify(policies);
    const folders = /(?:cwd|path) !?=/.test(text) ? [".", "build", "src"] : ["."];
    const envs = text.includes("env.A") ? [{}, { A: "1" }] : [{}];
    const branches = text.includes("branch") ? ["", "main"] : [""];
    const givens = folders.flatMap((cwd) => envs.flatMap((env) => branches.map((branch) => ({ cwd, env, branch }))));
    return commands.flatMap((it) => givens.map((given) => ({ call: callOf("bash", it), given })));
  };
  /** A call is made at the project root, unless a rule that it meets on the way tests the folder or the files. */
  const countsFolder = (books, example) => {
    let isTested = example.given.cwd === ".";
    const trace = ({ condition }) => (isTested ||= /^(?:cwd|path)$/.test(condition?.field));
    for (const book of books)
      book.engine(book.layouts[0]).decide(example.call, { ...optionsFor(example, "default"), trace });
    return isTested;
  };

  test("no claim is proved that a call breaks, and each counterexample breaks its claim", () => {
    const claims = [SRC, HOST, 'bash "rm -rf src"', 'bash "rm *" that destroys', 'bash "curl -s *"'].map((it) => [
      it,
      claimOf(it),
      bookOf(`${HOOK}deny ${it}`),
    ]);
    const kinds = new Set();
    const law = (written) => {
      const book = build(written);
      for (const [text, claim, guard] of claims) {
        const { kind, counterexample } = prove(book, claim);
        kinds.add(kind);
        // The pattern of a claim about commands goes by its words, and the deny rule by every spelling.
        const isClaimed = ({ call }) =>
          claim.subject !== "bash" || matchesGlob(readGlob(claim.pattern), call.input.command);
        const breaking = (it) => isClaimed(it) && breaks(book, guard, it) && countsFolder([book], it);
        const missed = kind === "proved" ? examplesFor(written).find(breaking) : undefined;
        expect(missed && describeExample(missed), text).toBeUndefined();
        expect(counterexample && !breaks(book, guard, counterexample) ? counterexample : undefined).toBeUndefined();
      }
    };
    fc.assert(fc.property(policy, law), runs(5));
    expect([...kinds]).toEqual(expect.arrayContaining(["proved", "broken"]));
  });

  test("policies that are called equivalent decide alike", () => {
    let equivalent = 0;
    const law = (written, other, kind, at) => {
      // The added rule differs from one that is there in one part, so that it is often redundant.
      const [first = other[kind][0]] = written[kind];
      fc.pre(first !== undefined);
      const added = first.with(at, (other[kind][0] ?? other.allows[0])[at]);
      const changed = at > 0 ? { ...written, [kind]: [...written[kind], added] } : { ...written, waiver: other.waiver };
      const books = [written, changed].map(build);
      const { changes, doubts, waivers } = diffRules(...books, 16_000);
      if (changes.length + doubts.length + waivers.length > 0) return;
      equivalent++;
      const differs = (it) => new Set(books.map((book) => outcomeOf(decide(book, it)))).size > 1;
      const missed = examplesFor(changed).find((it) => differs(it) && countsFolder(books, it));
      expect(missed && describeExample(missed)).toBeUndefined();
    };
    fc.assert(fc.property(policy, policy, fc.constantFrom("allows", "guards"), fc.nat(5), law), runs(10));
    expect(equivalent).toBeGreaterThan(1);
  });
});
