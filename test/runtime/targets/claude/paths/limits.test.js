import { expect, test } from "vitest";
import { foldCase } from "../../../../../runtime/core/index.js";
import { nativeEngine, read, write } from "../../../../support/native.js";

const deep = "a/".repeat(100_000);

test("a path past the limit is not approved, and deny rules still hold", () => {
  const engine = nativeEngine({ allow: ["Read", "Write"], deny: ["Read(*.pem)", "Read(!ok.pem)"] });
  const calls = [read(`${deep}x`), write(`${deep}x`), read(`${deep}x.pem`)];
  const decisions = calls.map((call) => engine.decide(call, { mode: "bypassPermissions" }).decision);
  expect(decisions).toEqual(["ask", "ask", "deny"]);
});

// A regex that backtracked would not finish these.
test.for([
  [`Read(${"a*".repeat(30)}b)`, read("a".repeat(4000)), read(`${"a".repeat(4000)}b`)],
  [`Read(${"**/a/".repeat(30)}b)`, read(`${deep}c`), read(`${deep}b`)],
  [`Read(${"**/a*a*/".repeat(30)}b)`, read("aaa/".repeat(1000)), read(`${"aaa/".repeat(1000)}b`)],
  [
    `Write(content:${"a*".repeat(30)}b)`,
    ...["", "b"].map((end) => ({ tool: "Write", input: { content: deep + end } })),
  ],
])("many stars decide at once: %s", ([rule, missed, matched]) => {
  const engine = nativeEngine({ deny: [rule] });
  expect(engine.decide(missed).decision).not.toBe("deny");
  expect(engine.decide(matched).decision).toBe("deny");
});

test("case is folded as a regex with the `i` flag folds it", () => {
  const letters = "aAkK\u212aßẞσςΣıİiIsſSéÉµμΜǆǅǄ".split("");
  for (const a of letters) {
    expect(letters.filter((b) => foldCase(a) === foldCase(b))).toEqual(letters.filter((b) => RegExp(a, "i").test(b)));
  }
});
