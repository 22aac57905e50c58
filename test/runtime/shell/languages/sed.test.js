import { expect, test } from "vitest";
import { readSed } from "../../../../runtime/shell/languages/sed.js";

const NOTHING = { prints: [], writes: [], runs: [] };

test.each([
  "",
  "1,20p;40,+5p;$p",
  "/^func /,/^}/p",
  "s/[^/]*$/w e/g",
  String.raw`s|a\|w x|b|2; y/we/ew/`,
  String.raw`\,a/w,I!{s/a/b/;n;d}`,
  ":a;N;$!ba;s/\\n/ /g",
  "3a we write; w out",
  "2i\\\nw out",
  "s/a/b/w /dev/stdout",
  "# w out\n10q",
])("%j only prints", (script) => expect(readSed(script)).toEqual(NOTHING));

test.each([
  ["w out", { writes: ["out"] }],
  ["/a/{W a;b}", { writes: ["a;b}"] }],
  ["s/[/]/x/gw out", { writes: ["out"] }],
  ["1a text\nw out", { writes: ["out"] }],
  [":a w out", { writes: ["out"] }],
  ["$r .env", { prints: [".env"] }],
  ["1e make clean", { runs: ["make clean"], unknown: true }],
  ["s/a/b/ge", { unknown: true }],
  ["s/a/b", { unknown: true }],
  [":a;i\\\nw out", { unknown: true }],
  ["k", { unknown: true }],
])("%j does more", (script, effects) => expect(readSed(script)).toEqual({ ...NOTHING, ...effects }));
