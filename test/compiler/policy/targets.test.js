import { expect, test } from "vitest";
import { codesOf, ROOT, tableOf } from "../../support/policy.js";

test.each([
  ["target codex", ["codex"]],
  ['target [codex, "claude"]\ntarget codex', ["claude", "codex"]],
  ['allow mcp "db"\ntarget codex', ["codex"]],
  ['let target = "get"\nallow mcp "db" target\ntarget [codex]', ["codex"]],
])("%j implies the hook", (source, targets) => {
  expect(tableOf(source).hook.targets).toEqual(targets);
});

test("Claude Code alone needs no hook", () => {
  expect(tableOf('target claude\nlet target = "ls"\nallow bash target').hook).toBeUndefined();
});

test("a misspelt target is an error, and a used file cannot choose the targets", () => {
  expect(codesOf("target [claude, codx]")).toEqual(["unknown-target"]);
  const files = { [`${ROOT}/.claude/base.perm`]: "target codex" };
  expect(codesOf('use "base.perm"', { files })).toEqual(["entry-only"]);
});
