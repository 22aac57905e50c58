import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CONTEXTUAL_KEYWORDS, KEYWORDS, parse } from "../../grammar/index.js";
import { PolicyParser } from "../../grammar/parser/policy.js";
import { damagedPolicyText, policyText } from "./generators.js";
import { meaningOf } from "./meaning.js";

const sample = readFileSync(new URL("sample.perm", import.meta.url), "utf8");
const statementsOf = (source) => meaningOf(source).statements;
const text = (content) => ({ text: content });

test("the grammar passes chevrotain's checks", () => {
  expect(() => new PolicyParser(true)).not.toThrow();
});

test.each([
  ["use std/git", { kind: "use", source: { kind: "name", text: "std/git" } }],
  ["disable auto", { kind: "disable", mode: text("auto") }],
  ['runner ["a", b,]', { kind: "runner", value: { items: [{ kind: "string" }, { kind: "name" }] } }],
  ['set "odd key" = false', { kind: "set", key: text("odd key"), value: { kind: "boolean", value: false } }],
  ["enforce hook", { kind: "enforce", observe: false }],
  ['enforce hook observe log "f"', { observe: true, log: text("f") }],
  ['ask mcp "s" all', { effect: text("ask"), target: { value: text("s"), tools: { kind: "all" } } }],
  [
    'deny bash "a" with "b" because "c" except d',
    { clauses: [{ kind: "with" }, { text: text("c") }, { kind: "except" }] },
  ],
  [
    'ask tool all when agent != "a" and input.run_in_background=true',
    {
      clauses: [
        {
          conditions: [
            { field: text("agent"), operator: "!=" },
            { field: text("input.run_in_background"), operator: "=", value: { value: true } },
          ],
        },
      ],
    },
  ],
  ['never allow bash "a" because "b" in plan', { kind: "never", mode: text("plan"), reason: text("b") }],
  [
    `test "t" { expect deny mcp "s" "x" as "a" input '{}' in plan }`,
    {
      expectations: [{ argument: text("s"), tool: text("x"), agent: text("a"), input: text("{}"), mode: text("plan") }],
    },
  ],
])("reads %s", (source, statement) => {
  expect(meaningOf(source)).toMatchObject({ statements: [statement], problems: [] });
});

test("spans cover exactly their text", () => {
  const source = '\uFEFF# c\r\n deny bash ["a {b}"]  because "d" # e';
  const { statements, comments } = parse(source).tree;
  const [{ target, clauses }] = statements;
  const nodes = [statements[0], target, target.value, target.value.items[0].parts[1].name, clauses[0], ...comments];
  expect(nodes.map(({ start, end }) => source.slice(start, end))).toEqual([
    'deny bash ["a {b}"]  because "d"',
    'bash ["a {b}"]',
    '["a {b}"]',
    "b",
    'because "d"',
    "# c",
    "# e",
  ]);
});

describe("names", () => {
  test.each([...CONTEXTUAL_KEYWORDS, "std", "plan", "allow-list", "données", "constructor"])("`%s` is one", (name) => {
    expect(meaningOf(`let ${name} = "x" allow bash ${name} allow mcp "s" ${name}`)).toMatchObject({
      statements: [{ name: text(name) }, { target: { value: text(name) } }, { target: { tools: text(name) } }],
      problems: [],
    });
  });

  test.each(KEYWORDS)("`%s` is not", (keyword) => {
    expect(meaningOf(`let ${keyword} = "x"`).problems).toEqual(["keyword-as-name"]);
  });

  test("a composed and a decomposed accent are the same", () => {
    expect(statementsOf('let cafe\u0301 = "x"')).toEqual(statementsOf('let caf\u00E9 = "x"'));
  });

  test.each([
    ['runner "r"', undefined],
    ["runner runner", undefined],
    ['runner runner "r"', "runner"],
    ["runner runner r", "runner"],
  ])("after an MCP server, `%s` ends in a runner statement", (rest, tools) => {
    const [rule, runner] = statementsOf(`allow mcp "s"\n${rest}`);
    expect([rule.target.tools?.text, runner.kind]).toEqual([tools, "runner"]);
  });
});

test.each([
  ["CRLF", sample.replaceAll("\n", "\r\n")],
  ["lone CR", sample.replaceAll("\n", "\r")],
  ["a byte order mark", `\uFEFF${sample}`],
  ["tabs", sample.replaceAll("\n  ", "\n\t")],
])("a file with %s reads as a clean one", (_, source) => {
  expect(meaningOf(source)).toEqual({ ...meaningOf(sample), problems: [] });
});

describe("any input", () => {
  test("a half-typed file keeps its whole statements and has at most one problem", () => {
    const whole = parse(sample).tree.statements;
    for (let length = 0; length < sample.length; length++) {
      const { tree, problems } = parse(sample.slice(0, length));
      const finished = whole.filter(({ end }) => end <= length).length;
      expect(tree.statements.length, sample.slice(0, length)).toBeGreaterThanOrEqual(finished);
      expect(problems.length, sample.slice(0, length)).toBeLessThanOrEqual(1);
    }
  });

  test("layout and comments never cause a problem", () => {
    fc.assert(
      fc.property(policyText, (source) => {
        expect(parse(source).problems).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("damage gives problems that lie in the file and are safe to print", () => {
    const holds = (source) => {
      for (const { start, end, message, help } of parse(source).problems) {
        expect(0 <= start && start < end && end <= source.length).toBe(true);
        expect(message + help).not.toMatch(/[\p{Cc}\p{Cf}]/u);
      }
    };
    fc.assert(fc.property(damagedPolicyText, holds), { seed: 1, numRuns: 1000 });
  });

  test.each([
    ["statements", 'allow bash "x"\n'.repeat(100_000), 100_000],
    ["list items", `let a = [${'"x",'.repeat(200_000)}]`, 1],
    ["escapes", `let a = "{${"\\n".repeat(500_000)}}"`, 1],
    ["braces", `let a = "{a}${"{".repeat(1_000_000)}"`, 1],
    ["brackets", `let a = ${"[".repeat(1_000_000)}`, 0],
  ])("a great many %s do not overflow the stack", (_, source, count) => {
    expect(parse(source).tree.statements).toHaveLength(count);
  });
});
