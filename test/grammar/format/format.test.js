import { readFileSync } from "node:fs";
import fc from "fast-check";
import * as prettier from "prettier";
import { describe, expect, test } from "vitest";
import { formatPolicy, formatPolicySync, PolicySyntaxError } from "../../../grammar/format/format.js";
import plugin from "../../../grammar/format/index.js";
import { policyText } from "../generators.js";
import { meaningOf } from "../meaning.js";

const sample = readFileSync(new URL("../sample.perm", import.meta.url), "utf8");
const long = (letter) => `"${letter.repeat(45)}"`;

describe("layout", () => {
  test("leaves the sample as it is", () => {
    expect(formatPolicySync(sample)).toBe(sample);
  });

  test.each([
    ["nothing", " \n\n", ""],
    ["a lone comment", "\n\n  # note  ", "# note\n"],
    ["spaces", 'let  a=[ "x","y", ]allow\n\tbash a', 'let a = ["x", "y"]\nallow bash a\n'],
    ["blank lines", "\n\nmode plan\n\n\n\nuse std/git\n\n", "mode plan\n\nuse std/git\n"],
    ["a reason", 'deny bash "x" because "y" with "z"', 'deny bash "x"\n  because "y"\n  with "z"\n'],
    [
      "a long list",
      `ask read [${long("a")}, ${long("b")}] except "c"`,
      `ask read [\n  ${long("a")},\n  ${long("b")},\n] except "c"\n`,
    ],
    ["a list left open", 'ask read [\n"a", "b"]', 'ask read [\n  "a",\n  "b",\n]\n'],
    [
      "long clauses",
      `ask bash "x" with ${long("a")} except ${long("b")}`,
      `ask bash "x"\n  with ${long("a")}\n  except ${long("b")}\n`,
    ],
    [
      "long conditions",
      `ask tool "x" when agent=${long("a")} and agent!=${long("b")}`,
      `ask tool "x"\n  when agent = ${long("a")}\n    and agent != ${long("b")}\n`,
    ],
    [
      "a test",
      'test "t"{\n\nexpect ask bash "a" expect ask bash "b"\n\n}',
      'test "t" {\n  expect ask bash "a"\n  expect ask bash "b"\n}\n',
    ],
    ["an empty test", 'test "t" {\n}', 'test "t" {}\n'],
    ["a comment before a comma", 'let a = ["x" # why\n, "y"]', 'let a = [\n  "x", # why\n  "y",\n]\n'],
    ["a comment inside a rule", 'allow # why\nbash "x"', 'allow # why\n  bash "x"\n'],
    [
      "a long comment, which breaks nothing",
      `let a = ["x"] # ${long("a").repeat(3)}`,
      `let a = ["x"] # ${long("a").repeat(3)}\n`,
    ],
  ])("%s", (_, source, expected) => {
    expect(formatPolicySync(source)).toBe(expected);
  });

  test.each([
    ["CRLF", sample.replaceAll("\n", "\r\n")],
    ["lone CR", sample.replaceAll("\n", "\r")],
    ["a byte order mark", `\uFEFF${sample}`],
    ["tabs", sample.replaceAll("\n  ", "\n\t")],
  ])("a file with %s comes out as a clean one", async (_, source) => {
    expect(await formatPolicy(source)).toBe(sample);
    expect(formatPolicySync(source)).toBe(sample);
  });
});

describe("for any policy", () => {
  const runs = { seed: 1, numRuns: 300 };

  test("keeps the meaning and every comment, and is idempotent, at any width", async () => {
    const holds = async (source, printWidth) => {
      const formatted = await formatPolicy(source, { printWidth });
      expect(meaningOf(formatted)).toEqual({ ...meaningOf(source), problems: [] });
      expect(await formatPolicy(formatted, { printWidth })).toBe(formatted);
    };
    await fc.assert(fc.asyncProperty(policyText, fc.integer({ min: 10, max: 120 }), holds), runs);
  });

  test("the synchronous form agrees with prettier", async () => {
    const holds = async (source) => {
      expect(formatPolicySync(source)).toBe(await formatPolicy(source));
    };
    await fc.assert(fc.asyncProperty(policyText, holds), runs);
  });
});

describe("as a plugin", () => {
  test("is chosen by the file's extension and follows prettier's options", async () => {
    const options = { filepath: "policy.perm", plugins: [plugin], printWidth: 12, useTabs: true, endOfLine: "crlf" };
    expect(await prettier.format('let a = ["x", "y"]', options)).toBe('let a = [\r\n\t"x",\r\n\t"y",\r\n]\r\n');
  });

  test("keeps an editor's cursor on its word", async () => {
    const result = await prettier.formatWithCursor("mode     plan", {
      parser: "perm",
      plugins: [plugin],
      cursorOffset: 11,
    });
    expect(result).toMatchObject({ formatted: "mode plan\n", cursorOffset: 7 });
  });

  test("formats policies in Markdown", async () => {
    const formatted = await prettier.format("```perm\nmode   plan\n```\n", { parser: "markdown", plugins: [plugin] });
    expect(formatted).toBe("```perm\nmode plan\n```\n");
  });
});

test("refuses a policy with syntax errors, at the first", async () => {
  const source = 'mode plan\n  alow bash "x"\nlet = 1';
  const refusal = formatPolicy(source);
  await expect(refusal).rejects.toBeInstanceOf(PolicySyntaxError);
  await expect(refusal).rejects.toMatchObject({ loc: { start: { line: 2, column: 3 } } });
  expect(() => formatPolicySync(source)).toThrow("unknown keyword `alow` (2:3)");
});

describe("`# prettier-ignore`", () => {
  const TABLE = 'allow   bash ["a",   # one\n               "b"]';

  test.each([
    ["a statement", `# prettier-ignore\n${TABLE}\nask   bash "c"`, `# prettier-ignore\n${TABLE}\nask bash "c"\n`],
    ["CRLF", `# prettier-ignore\n${TABLE}`.replaceAll("\n", "\r\n"), `# prettier-ignore\n${TABLE}\n`],
    [
      "an expectation",
      'test "t" {\n# prettier-ignore\nexpect   ask bash "a"\nexpect   ask bash "b" }',
      'test "t" {\n  # prettier-ignore\n  expect   ask bash "a"\n  expect ask bash "b"\n}\n',
    ],
    [
      "nothing when it ends a line",
      'ask bash "a" # prettier-ignore\nask   bash "b"',
      'ask bash "a" # prettier-ignore\nask bash "b"\n',
    ],
  ])("keeps %s", async (_, source, formatted) => {
    expect(await formatPolicy(source)).toBe(formatted);
    expect(formatPolicySync(formatted)).toBe(formatted);
  });
});
