import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { verify } from "../../../compiler/analysis/testing/verify.js";
import { traceClauses } from "../../../compiler/analysis/trace.js";
import { compilerFindings } from "../../../compiler/checks/findings/from-compiler.js";
import { createEngine } from "../../../runtime/index.js";
import { compiled, found } from "../../support/checks.js";
import { bash } from "../../support/hook.js";
import { codesOf, compileText, engineOf, permissionsOf, PLACES, ROOT } from "../../support/policy.js";

const read = (path) => ({ tool: "Read", input: { file_path: path } });
const baseline = (text) => ({ files: { [`${ROOT}/.claude/base.perm`]: text } });
const BASE = 'use "base.perm"\n';

afterEach(() => vi.useRealTimers());

describe("a waiver cannot be stretched", () => {
  const engine = engineOf(
    `enforce hook ${BASE} allow bash "curl *"
    waive bash ["curl https://status.test/up/*", "curl https://*.cdn.test/a *"] from "./base.perm" because "a"`,
    baseline('deny bash "{curl,wget} *" waivable'),
  );
  test.each([
    ["curl https://status.test/up/db", "allow"],
    ["curl https://eu.cdn.test/a -s", "allow"],
    ["curl https://status.test/up/db https://evil.test", "deny"],
    ["curl https://eu.cdn.test/a https://evil.test", "deny"],
    ["curl https://evil.test/.cdn.test/a", "deny"],
    ["curl https://status.test/up/db -d @notes", "deny"],
    ["curl https://status.test/up/../admin", "deny"],
    ["curl https://status.test/up/%2e%2e%2fadmin", "deny"],
    ["curl 'https://status.test/up/..?a'", "deny"],
    ["curl 'https://status.test/up/{a,..}/admin'", "deny"],
    ["curl https://status.test/up/{a,b}", "deny"],
    ["curl https://status.test/up/.{.}/admin", "deny"],
    ["curl 'https://status.test/up/.[.-.]/admin'", "deny"],
    ["curl 'https://status.test/up/db?a[0]=1'", "allow"],
    ["curl https://eu.cdn.test/a https://eu.cdn.test/admin", "deny"],
    ["curl https://eu.cdn.test/a --url=https://eu.cdn.test/admin", "deny"],
    ["curl https://eu.cdn.test/a --connect-to ::evil.test:", "ask"],
    ["curl https://eu.cdn.test/a -K more", "ask"],
    ["curl https://status.test/up/db; curl https://evil.test", "deny"],
    ["curl https://status.test/up/$(wget evil.test)", "deny"],
    ["curl https://status.test/up/$X", "ask"],
    ['curl "https://status.test/up/$X"', "ask"],
  ])("%s is %s", (line, decision) => {
    expect(engine.decide(bash(line)).decision).toBe(decision);
  });
});

test.for([
  ["git push --force origin agent/a", "allow"],
  ["git push --force origin agent/a agent/b", "allow"],
  ["git push --force origin agent/a:main", "deny"],
  ["git push --force origin agent/a main", "deny"],
])("a waiver for some branches reaches no other: %s is %s", ([line, decision]) => {
  const waiver = 'waive bash "git push --force origin agent/* *" from "base.perm" because "a"';
  const source = `enforce hook ${BASE} allow bash "git *" ${waiver}`;
  const engine = engineOf(source, baseline('deny bash "git push *" with "--force" waivable'));
  expect(engine.decide(bash(line)).decision).toBe(decision);
});

test("it allows nothing, and leaves the file's own rules alone", () => {
  const source = `enforce hook ${BASE} waive bash "ship *" from "base.perm" because "a" deny bash "ship prod"`;
  const engine = engineOf(source, baseline('deny bash "ship *" waivable'));
  expect(["ship dev", "ship prod"].map((line) => engine.decide(bash(line)).decision)).toEqual(["ask", "deny"]);
});

test("each subject can be waived", () => {
  const waivers = ['fetch "a.test"', 'mcp "db" "get_*"', 'edit "./gen/a.ts"', 'agent "Plan"'];
  const engine = engineOf(
    `enforce hook ${BASE} ${waivers.map((it) => `waive ${it} from "base.perm" because "a"`).join("\n")}`,
    baseline('deny fetch all waivable deny mcp "db" waivable deny edit "./gen/**" waivable deny agent all waivable'),
  );
  const calls = ([host, tool, file, agent]) => [
    { tool: "WebFetch", input: { url: `https://${host}/` } },
    { tool: `mcp__db__${tool}` },
    { tool: "Write", input: { file_path: file } },
    { tool: "Agent", input: { subagent_type: agent } },
  ];
  const denied = (names) => calls(names).map((call) => engine.decide(call).decision === "deny");
  expect(denied(["a.test", "get_row", "gen/a.ts", "Plan"])).toEqual([false, false, false, false]);
  expect(denied(["b.test", "drop", "gen/b.ts", "Explore"])).toEqual([true, true, true, true]);
});

describe("Claude Code's own rules", () => {
  const GUARDS = baseline('deny bash ["curl *", "wget *"] waivable deny read ["~/.npmrc", "*.pem"] waivable');

  test("lose the waived deny and the allows that it held back, and keep the rest", () => {
    const source = `enforce hook ${BASE} allow bash ["curl *", "make"] waive bash "curl a.test" from "base.perm" because "a"`;
    expect(permissionsOf(source, GUARDS)).toEqual({
      allow: ["Bash(make)"],
      deny: ["Bash(wget *)", "Read(~/.npmrc)", "Read(**/*.pem)"],
    });
  });

  test("need no hook for a path, or for a whole rule", () => {
    const source = `${BASE} waive bash "curl *" from "base.perm" because "a"
      waive read ["~/.npmrc", "ca.pem"] from "base.perm" because "a"`;
    expect(permissionsOf(source, GUARDS)).toEqual({ deny: ["Read(**/*.pem)", "Read(!ca.pem)", "Bash(wget *)"] });
  });

  test("keep another file's rule for the same path", () => {
    const source = `${BASE} use std/secrets waive read ".env.test" from std/secrets because "a"`;
    const engine = engineOf(source, baseline('deny read "*.test"'));
    expect(engine.decide(read(".env.test")).decision).toBe("deny");
  });
});

describe("a date", () => {
  const source =
    'enforce hook use std/secrets\nwaive read ".env.test" from std/secrets until "2031-03-01" by "@ops" because "INC-12"';

  test("ends the waiver in an engine that is already running", () => {
    const engine = engineOf(source);
    const on = (time) => vi.setSystemTime(time) && engine.decide(read(".env.test")).decision;
    expect([on("2031-03-01T23:59Z"), on("2031-03-02T00:00Z")]).toEqual(["allow", "deny"]);
  });

  test.each([
    ["2031-02-14", []],
    ["2031-02-15", ["warning"]],
    ["2031-03-01", ["warning"]],
    ["2031-03-02", ["error"]],
  ])("on %s, build and check report %j", (day, severities) => {
    vi.setSystemTime(`${day}T12:00Z`);
    const compilation = compiled(source);
    for (const diagnostics of [verify(compilation).diagnostics, compilerFindings(compilation)])
      expect(diagnostics.map(({ severity }) => severity)).toEqual(severities);
  });

  test("is named with the owner when a call is explained", () => {
    vi.setSystemTime("2031-01-01");
    const { waivers } = traceClauses(read(".env.test"), {}, engineOf(source));
    expect(waivers).toMatchObject([{ line: 2, until: "2031-03-01", by: "@ops", because: "INC-12", expired: false }]);
    expect(traceClauses(read(".env"), {}, engineOf(source)).waivers).toEqual([]);
  });
});

test.each([
  ['use std/secrets waive read ".env.test" from std/secrets', "invalid-waiver"],
  ['use std/secrets waive read all from std/secrets because "a"', "invalid-waiver"],
  ['use std/secrets waive read ".env.a" from std/secrets until "2031-02-30" because "a"', "invalid-waiver"],
  ['use std/secrets waive read ".env.a" from std/secrets until "2031-02-01" because "a"', "needs-hook"],
  ['use std/network waive bash "curl a.test" from std/network because "a"', "needs-hook"],
  ['enforce hook use std/secrets waive read "~/.ssh/config" from std/secrets because "a"', "no-exact-form"],
  ['waive read ".env.test" from std/secrets because "a"', "unknown-use"],
  [`${BASE} waive read ".env.test" from "base.perm" because "a"`, "not-waivable"],
  [`${BASE} waive bash "ship" from "base.perm" because "a"`, "not-waivable"],
  [`${BASE} use std/secrets waive read ".env.test" from std/secrets because "a"`, "overruled-waiver"],
  ['allow bash "a" waivable', "misplaced-clause"],
])("%s is %s, in the file that has the waiver", (source, code) => {
  const { diagnostics } = compileText(source, baseline('use std/secrets deny bash "ship *"'));
  expect(diagnostics).toMatchObject([{ code, file: `${ROOT}/.claude/policy.perm` }]);
});

test("a baseline's own waiver reaches the repositories that use it", () => {
  const options = baseline('use std/secrets waive read ".env.test" from std/secrets because "a"');
  expect(codesOf(BASE, options)).toEqual([]);
  expect(engineOf(BASE, options).decide(read(".env.test")).decision).toBe("allow");
});

test.each([
  ['read "notes.txt"', true],
  ['read ".env.example"', true],
  ['edit ".env.test"', true],
  ['bash "ls *"', true],
  ['bash "git status"', true],
  ['read ".env.test"', false],
  ['read "test/**"', false],
  ['bash "git restore notes"', false],
  ['bash "git branch *"', false],
  ['bash "gh auth token"', false],
])("whether the waiver of %s is dead: %s", (target, isDead) => {
  const source = `enforce hook use std/guard waive ${target} from std/guard because "a"`;
  expect(found("dead-waiver", source)).toHaveLength(isDead ? 1 : 0);
});

test("no arrangement of `use` lifts a baseline's rule that is not waivable", () => {
  const BASELINE = 'use std/secrets deny bash "ship *" deny read "*.db" deny bash "lint *" waivable';
  const TARGETS = [
    'read ".env.test"',
    'read ["*.db", ".env*"]',
    'read "**"',
    'bash "ship now"',
    'bash "*"',
    'bash "lint now"',
  ];
  const SHARED = ['"base.perm"', '"./x/../base.perm"', "std/secrets", "std/guard"];
  // A file uses some of the shared files and of the files after it, and waives something from each.
  const file = (at) => {
    const sources = [...SHARED, ...[1, 2, 3].filter((it) => it > at).map((it) => `"${it}.perm"`)];
    const use = fc.tuple(fc.constantFrom(...sources), fc.subarray(TARGETS, { maxLength: 1 }));
    const lines = ([source, targets]) => [
      `use ${source}`,
      ...targets.map((it) => `waive ${it} from ${source} because "a"`),
    ];
    return fc.array(use, { minLength: 1, maxLength: 3 }).map((uses) => uses.flatMap(lines).join("\n"));
  };
  const counts = { built: 0, lifted: 0 };
  const arrangement = fc.tuple(file(0), file(1), file(2), file(3), fc.constantFrom("", "enforce hook", "enforce hook"));
  const holds = ([entry, one, two, three, hook]) => {
    const texts = { base: BASELINE, 1: one, 2: two, 3: `${three}\n${BASE}` };
    const files = Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [`${ROOT}/.claude/${name}.perm`, text]),
    );
    const { table } = compileText(`${hook}\n${entry}\nuse "3.perm"`, { files });
    if (!table) return;
    counts.built++;
    // With the hook, and where it does not run.
    for (const engine of [table, { ...table, hook: undefined }].map((it) => createEngine(it, PLACES)))
      for (const call of [bash("ship now"), read(".env.test"), read("a.db")])
        expect(engine.decide(call).decision).toBe("deny");
    if (createEngine(table, PLACES).decide(bash("lint now")).decision !== "deny") counts.lifted++;
  };
  fc.assert(fc.property(arrangement, holds), { seed: 14, numRuns: 120 });
  expect(counts.built).toBeGreaterThan(12);
  expect(counts.lifted).toBeGreaterThan(0);
});
