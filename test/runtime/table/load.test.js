import { expect, test } from "vitest";
import { compileRules } from "../../../compiler/native/compile-rules.js";
import { createEngine, parseTable } from "../../../runtime/index.js";
import { PLACES } from "../../support/native.js";

const table = compileRules({ deny: ["Read(.env)"], allow: ["Bash(make *)"] });

test("reads a table back, with or without a byte order mark", () => {
  for (const mark of ["", "\uFEFF"]) expect(parseTable(mark + JSON.stringify(table))).toEqual(table);
});

test("says what to do about a cut file", () => {
  expect(() => parseTable(JSON.stringify(table).slice(0, -9))).toThrow(/not valid JSON: run `permc build`/);
});

test.for([
  ["settings in place of a table", { permissions: {} }, "not a permc table"],
  ["nothing", undefined, "not a permc table"],
  ["a later version", { ...table, version: 99 }, "upgrade permc"],
  ["an earlier version", { ...table, version: 0 }, "version 0"],
  ["an unknown mode", { ...table, settings: { permissions: { defaultMode: "yolo" } } }, "`settings` are damaged"],
  ["no rules", { ...table, rules: null }, "`rules` are damaged"],
  ["a row whose rule is gone", { ...table, rules: table.rules.slice(1) }, "`buckets` are damaged"],
  ["a misspelt effect", { ...table, buckets: { Read: { denny: {} } } }, "`buckets` are damaged"],
])("refuses %s", ([, value, message]) => {
  expect(() => createEngine(value, PLACES)).toThrow(message);
});
