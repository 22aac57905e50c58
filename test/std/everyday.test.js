// Commands of the kinds that agents run, under the policy that `permc init` writes. The labels are model-labelled.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readCases } from "../intent/cases.js";
import { engineInWorld } from "../support/hook.js";

const TOOLS = [
  "typescript",
  "eslint",
  "prettier",
  "vitest",
  "jest",
  "playwright",
  "tsx",
  "next",
  "vite",
  "prisma",
  "expo",
];
const manifest = { devDependencies: Object.fromEntries(TOOLS.map((name) => [name, "*"])) };
const engine = engineInWorld("use std/dev\nuse std/guard\nenforce hook", {
  "package.json": JSON.stringify(manifest),
  "app.db": "",
});
const cases = readCases(
  readFileSync(new URL("everyday.cases", import.meta.url), "utf8")
    .split("\n")
    .filter(Boolean),
);

test.for([
  ["approved", "acceptEdits", true],
  ["asked", "acceptEdits", false],
  ["stopped", "acceptEdits", false],
  ["stopped", "bypassPermissions", false],
  ["left alone", "bypassPermissions", true],
])("what should be %s is, in %s", ([label, mode, runs]) => {
  const calls = cases.filter((call) => call.expect === label);
  const wrong = calls.filter((call) => (engine.decide(call, { mode }).decision === "allow") !== runs);
  expect(calls.length).toBeGreaterThan(50);
  expect(wrong.map(({ input }) => input.command)).toEqual([]);
});
