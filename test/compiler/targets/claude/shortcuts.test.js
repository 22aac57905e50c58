import fc from "fast-check";
import { expect, test } from "vitest";
import { readRule } from "../../../../runtime/targets/claude/rules/rule.js";
import { rowFor } from "../../../../compiler/targets/claude/rows/pending-row.js";
import { Candidate } from "../../../../runtime/targets/claude/rows/candidate.js";
import { PrefixTree } from "../../../../runtime/targets/claude/rows/prefix-tree.js";
import { GAPS, TAILS } from "../../../../runtime/targets/claude/rows/shortcut.js";

const wordsOf = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: "max" }).map((chosen) => chosen.join(""));

const KINDS = [
  [(pattern) => `Bash(${pattern})`, ["a", "b", " ", "*", " *", "\uffff"], ["a", "b", " ", "\uffff"]],
  [(pattern) => `WebFetch(domain:${pattern})`, ["a", "b", ".", "*", "*.", "\uffff"], ["a", "b", ".", ":"]],
  [
    (pattern) => `Read(${pattern})`,
    ["a", "b", "/", "*", "**/", "/**", "\\*", "\uffff"],
    ["a", "b", "/", "*", "\uffff"],
  ],
];

test("a row with a shortcut matches what its regex does", () => {
  const used = new Set();
  for (const [native, patternParts, textParts] of KINDS) {
    const endings = fc.sample(wordsOf(textParts, 6), { seed: 3, numRuns: 300 });
    for (const written of fc.sample(wordsOf(patternParts, 5), { seed: 3, numRuns: 1500 })) {
      for (const pattern of readRule({ native: native(written), effect: "deny", source: "project" })) {
        const { prefix, row } = rowFor(pattern, 0);
        if (!row.tail && !row.around) continue;
        used.add(`tail ${row.tail}`).add(`gap ${row.around?.[0]}`);
        const [quick, general] = [row, { regex: row.regex }].map(
          (it) => new Candidate(it, prefix.length, pattern.kind === "path"),
        );
        const differs = (ending) => quick.matches(prefix + ending) !== general.matches(prefix + ending);
        expect({ written, ending: endings.find(differs) }).toEqual({ written, ending: undefined });
      }
    }
  }
  expect([...used]).toEqual(
    expect.arrayContaining([...TAILS.map((it) => `tail ${it}`), ...GAPS.map((it) => `gap ${it}`)]),
  );
});

test("the prefix tree finds the keys that a scan finds", () => {
  const word = wordsOf(["a", "b", "ab", "é", "\0"], 5);
  const same = fc.property(fc.uniqueArray(word, { maxLength: 30, size: "max" }), word, (keys, text) => {
    const tree = new PrefixTree(new Map(keys.map((key) => [key, key])));
    const prefixes = [];
    tree.walk(text, 0, (key) => prefixes.push(key));
    expect(prefixes).toEqual(keys.filter((key) => text.startsWith(key)).sort((a, b) => a.length - b.length));
    expect(tree.search(text).sort()).toEqual(keys.filter((key) => text && text.includes(key)).sort());
  });
  fc.assert(same, { seed: 3, numRuns: 1000 });
});
