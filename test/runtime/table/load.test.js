import { expect, test } from "vitest";
import { compileRules } from "../../../compiler/targets/claude/compile-rules.js";
import { createEngine, parseTable } from "../../../runtime/index.js";
import { PLACES } from "../../support/native.js";
import { tableOf } from "../../support/policy.js";

const table = compileRules({ deny: ["Read(.env)"], allow: ["Bash(make *)"] });
const hooked = tableOf(
  'enforce hook deny bash "git push *" with "-f" deny edit ["./.env", "./?.key"] when agent = "a"',
);
const edited = (sound, from, to) => JSON.parse(JSON.stringify(sound).replace(from, to));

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
  ["an unknown mode", { ...table, settings: { permissions: { defaultMode: "yolo" } } }, "damaged in its `settings`"],
  ["no rules", { ...table, rules: null }, "damaged in its `rules`"],
  ["a row whose rule is gone", { ...table, rules: table.rules.slice(1) }, "damaged in its `buckets`"],
  ["a misspelt effect", { ...table, buckets: { Read: { denny: {} } } }, "damaged in its `buckets`"],
  ["an unknown ending", edited(table, '"tail":"words"', '"tail":"wods"'), "damaged in its `buckets`"],
  ["a row without its needle", edited(table, '"needle":".env"', '"needle":""'), "damaged in its `buckets`"],
  ["a hook without its words", edited(hooked, '"with":[["-f"]]', '"with":null'), "damaged in its `hook`"],
  ["a path without its text", edited(hooked, '"text":".env"', '"text":1'), "damaged in its `hook`"],
  ["a class that is no regex", edited(hooked, '"one","regex":"', '"one","regex":"('), "damaged in its `hook`"],
  ["an unknown field in a condition", edited(hooked, '"field":"agent"', '"field":"a"'), "damaged in its `hook`"],
  ["a hook of another version", { ...hooked, version: 1 }, "damaged in its `hook`"],
])("refuses %s", ([, value, message]) => {
  expect(() => createEngine(value, PLACES)).toThrow(message);
});

test("a damaged regex is refused when it is first needed", () => {
  const engine = createEngine(edited(compileRules({ deny: ["Bash(a*b*c*d)"] }), '"regex":"', '"regex":"('), PLACES);
  expect(() => engine.decide({ tool: "Bash", input: { command: "abcd" } })).toThrow("run `permc build`");
});
