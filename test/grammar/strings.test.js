import fc from "fast-check";
import { expect, test } from "vitest";
import { quote } from "../../grammar/index.js";
import { meaningOf } from "./meaning.js";

const partsOf = (literal) => meaningOf(`let a = ${literal}`).statements[0].value.parts;
const pieces = (literal) => partsOf(literal).map((part) => part.text ?? part.options ?? { name: part.name.text });

test.each([
  ['"git {add,commit} {flags}"', ["git ", ["add", "commit"], " ", { name: "flags" }]],
  ['"a{,s}{\\",\\u002c}"', ["a", ["", "s"], ['"', ","]]],
  ['"{} ${a} ${a,b} {1..3} { a } {test} {a"', ["{} ${a} ${a,b} {1..3} { a } {test} {a"]],
  ['"\\{a,b} \\{a\\} \\\\{a}"', ["{a,b} {a} \\", { name: "a" }]],
  ['"\\t\\u00e9\\/"', ["\té/"]],
  ["'{a,b} \\n \"'", ['{a,b} \\n "']],
])("%s", (literal, expected) => {
  expect(pieces(literal)).toEqual(expected);
});

test.each([
  ["npm test *", '"npm test *"'],
  ["it's ${café} {}", '"it\'s ${café} {}"'],
  ['say "hi"', `'say "hi"'`],
  ["C:\\x", "'C:\\x'"],
  ["{a,b}", "'{a,b}'"],
  ["awk '{print}'", `"awk '\\{print}'"`],
  ["rm \u2013rf 1\u20132", '"rm \\u2013rf 1\u20132"'],
  ["a\nb\u00A0\u202E", '"a\\nb\\u00a0\\u202e"'],
])("quotes %j as %s", (text, literal) => {
  expect(quote(text)).toBe(literal);
});

test("a quoted text reads back as itself", () => {
  const unit = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(..."{{}},$a\\\"'\n\0".split(""), "\u2013", " ", "\uFFFD", "\uD800") },
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  const holds = (text) => {
    expect(partsOf(quote(text))).toEqual([{ kind: "text", text }]);
  };
  fc.assert(fc.property(fc.string({ unit }), holds), { seed: 1, numRuns: 3000 });
});
