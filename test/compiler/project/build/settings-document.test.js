import fc from "fast-check";
import { expect, test } from "vitest";
import { requireReadBack } from "../../../../compiler/project/build/read-back.js";
import { SettingsDocument } from "../../../../compiler/project/build/settings-document.js";

const key = fc.constantFrom("a", "hooks", "deny", "", '"', "}", "é", "constructor");
const scalar = fc.constantFrom(null, true, 0, -1.5, "", "x", '"],}', "\\", "// a", "$&", "\u2028", "😀");
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(key, tie("json"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const settings = fc.dictionary(key, json, { maxKeys: 4, noNullPrototype: true });
const gaps = fc
  .subarray(["", " ", "\t", "\n", "\n  ", "\r\n\t", "\n\n    "], { minLength: 1 })
  .chain((kinds) => fc.array(fc.constantFrom(...kinds), { minLength: 1, maxLength: 20 }));
const edit = fc.record({
  route: fc.array(fc.nat(), { maxLength: 4 }),
  key,
  value: fc.option(json, { nil: undefined, freq: 2 }),
});

const isContainer = (value) => typeof value === "object" && value !== null;

/** JSON with the gaps, in turn, between its tokens. */
function layOut(value, between) {
  const tokens = JSON.stringify(value).match(/"(?:\\.|[^"\\])*"|[-\w.]+|./gs);
  return tokens.map((token, at) => token + between[at % between.length]).join("");
}

/** Makes the edit to plain data, at an old member or a new one, and gives its path. */
function applyTo(data, { route: [turn = 0, ...route], key, value }) {
  const isList = Array.isArray(data);
  const names = isList ? [...data.keys(), -1] : [...Object.keys(data), key];
  const name = names[turn % names.length];
  if (route.length > 0 && Object.hasOwn(data, name) && isContainer(data[name]))
    return [name, ...applyTo(data[name], { route, key, value })];
  const copies = value === undefined ? [] : [structuredClone(value)];
  if (isList) data.splice(name < 0 ? data.length : name, 1, ...copies);
  else if (value === undefined) delete data[name];
  else data[name] = copies[0];
  return [name];
}

test("in any layout, an edit changes what it names and nothing else", () => {
  const property = fc.property(
    settings,
    gaps,
    fc.boolean(),
    fc.array(edit, { maxLength: 5 }),
    (start, between, hasMark, edits) => {
      const mark = hasMark ? "\ufeff" : "";
      const data = structuredClone(start);
      const document = new SettingsDocument(mark + layOut(data, between));
      for (const it of edits) {
        document.set(applyTo(data, it), it.value);
        expect(document.text.startsWith(`${mark}{`)).toBe(true);
        expect(JSON.stringify(JSON.parse(document.text.slice(mark.length)))).toBe(JSON.stringify(data));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.for([
  ['{"a":[{"b":1},{"c":2}]}', ["a", 1], '{"a":[{"b":1}]}'],
  ['{"a": [1.0, 22]}', ["a", 0], '{"a": [22]}'],
  ['{\n  "a": [ 1e3 ],\n  "b": 2\n}\n', ["b"], '{\n  "a": [ 1e3 ]\n}\n'],
])("a removal from %j leaves the rest of the text as it was", ([text, path, expected]) => {
  const document = new SettingsDocument(text);
  document.set(path, undefined);
  expect(document.text).toBe(expected);
});

test("a text that reads back wrongly, or not at all, is refused", () => {
  for (const text of ['{"a":2}', '{"a":1}}'])
    expect(() => requireReadBack("it", () => JSON.parse(text), { a: 1 })).toThrow("nothing was written");
  // The editor finds the first of a repeated key, and a reader the last.
  expect(() => new SettingsDocument('{"a":1,"a":2}').set(["a"], 3)).toThrow("nothing was written");
});
