import { expect, test } from "vitest";
import { DEADLINE_MS, withDeadline } from "../../../compiler/hook/deadline.js";

test("a decision that ends is returned", () => {
  expect(withDeadline(DEADLINE_MS, () => "deny")).toBe("deny");
});

test.for([
  [
    "a loop",
    () => {
      for (;;);
    },
  ],
  ["a regular expression", () => /^(?:a+)+$/.test(`${"a".repeat(99)}b`)],
])("%s that never ends is stopped", ([, work]) => {
  expect(() => withDeadline(10, work)).toThrow(/timed out/);
});
