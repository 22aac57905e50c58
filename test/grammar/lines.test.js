import { expect, test } from "vitest";
import { LineIndex } from "../../grammar/index.js";

const source = "\uFEFFab\r\ncd\re\n\nf";
const lines = new LineIndex(source);

test.each([
  ["a", 1, 1],
  ["d", 2, 2],
  ["e", 3, 1],
  ["f", 5, 1],
])("%s is at %i:%i", (letter, line, column) => {
  expect(lines.position(source.indexOf(letter))).toEqual({ line, column });
  expect(lines.offset(line, column)).toBe(source.indexOf(letter));
});

test("a line's text has no line break", () => {
  expect([1, 2, 3, 4, 5, 6].map((line) => lines.lineText(line))).toEqual(["ab", "cd", "e", "", "f", ""]);
});

test("a position past an end means that end", () => {
  expect([lines.offset(1, 99), lines.offset(99, 1)]).toEqual([3, source.length]);
});
