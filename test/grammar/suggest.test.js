import { expect, test } from "vitest";
import { suggest } from "../../grammar/index.js";

test.each([
  ["alow", "allow"],
  ["DENY", "deny"],
  ["aks", "ask"],
  ["acceptedit", "acceptEdits"],
  ["scripts", "scripts2"],
  ["permit", undefined],
  ["x", undefined],
])("for %s: %s", (word, meant) => {
  expect(suggest(word, ["allow", "ask", "deny", "acceptEdits", "script-s1", "scripts2"])).toBe(meant);
});
