import { describe, expect, test } from "vitest";
import { codesOf, compileText, permissionsOf } from "../../support/policy.js";

describe("expansion", () => {
  test.each([
    ['allow bash "git {add,commit} *"', ["Bash(git add *)", "Bash(git commit *)"]],
    ['allow bash "{,p}npm {i,ci}"', ["Bash(npm i)", "Bash(npm ci)", "Bash(pnpm i)", "Bash(pnpm ci)"]],
    ['let a = ["x", "y"] let b = [a, "z"] allow bash "run {b}"', ["Bash(run x)", "Bash(run y)", "Bash(run z)"]],
    ['allow bash [later, "b"] let later = "a"', ["Bash(a)", "Bash(b)"]],
    ['allow bash "find {} ${X} \\{a,b}"', ["Bash(find {} ${X} {a,b})"]],
    ["allow bash 'a {b,c}'", ["Bash(a {b,c})"]],
    ["let a = '{b,c}' allow bash \"x {a}\"", ["Bash(x {b,c})"]],
    ['let constructor = "a" allow bash [constructor, "__proto__"]', ["Bash(a)", "Bash(__proto__)"]],
    ['allow bash ["a", "a", " a "]', ["Bash(a)"]],
  ])("%s", (source, allow) => expect(permissionsOf(source)).toEqual({ allow }));

  test("an unknown name gets a guess, a fix and the way to write a literal brace", () => {
    const [diagnostic] = compileText('let scripts = "a"\nallow bash "run {scrips}"').diagnostics;
    expect(diagnostic).toMatchObject({
      code: "unknown-name",
      line: 2,
      column: 18,
      fix: { edits: [{ text: "scripts" }] },
    });
    expect(diagnostic.help).toMatch(/did you mean `scripts`.*`\\\{`.*'…'/);
  });

  test.each([
    ['let a = "x" let a = "y"', ["duplicate-name"]],
    ["let a = [a]", ["unknown-name"]],
    ['let a = b let b = "x"', ["unknown-name"]],
    ["allow bash toString", ["unknown-name"]],
    ["allow bash one deny bash two", ["unknown-name", "unknown-name"]],
  ])("refuses %s", (source, codes) => expect(codesOf(source)).toEqual(codes));
});

describe("limits", () => {
  const doubling = (body) => Array.from({ length: 40 }, (_, n) => `let n${n + 1} = ${body(`n${n}`)}`).join("\n");

  test.each([
    ["braces", `allow bash "${"{a,b}".repeat(40)}"`],
    ["lists", `let n0 = "a"\n${doubling((name) => `[${name}, ${name}]`)}`],
    ["strings", `let n0 = "a"\n${doubling((name) => `"{${name}}{${name}}"`)}`],
    ["with", `let a = "${"{a,b}".repeat(10)}" deny bash a with a`],
    ["servers and tools", `let a = "${"{a,b}".repeat(10)}" deny mcp a a`],
    ["file size", "#".repeat(2_000_001)],
  ])("a bomb of %s is refused", (_, source) => expect(codesOf(source)).toEqual(["limit-exceeded"]));
});
