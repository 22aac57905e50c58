import { expect, test } from "vitest";
import { readAwk } from "../../../../runtime/shell/languages/awk.js";

const NOTHING = { prints: [], writes: [], runs: [] };

test.each([
  "NR>=10 && NR<20 {print $1}",
  "{print} $3 > 5",
  '/a|b/ || /[/"]/ {print "a > b | system"}',
  "{print ($1 > 2), ($1 + $2) / 2; if (a > b) n++}",
  '{print "x" > "/dev/stderr"} # | system',
  'FILENAME == ARGV[1] {getline; print ENVIRON["HOME"]}',
])("%j only prints", (program) => expect(readAwk(program)).toEqual(NOTHING));

test.each([
  ['{print $1,\n\n $2 >> "out"}', { writes: ["out"] }],
  ['{printf("%s", $1) > "out"}', { writes: ["out"] }],
  ['BEGIN {while ((getline line < ".env") > 0) print line}', { prints: [".env"] }],
  ['{print > "out" $1}', { unknown: true }],
  ["{print > $1}", { unknown: true }],
  ['{x = a / 2; system("make"); y = b / 2}', { runs: ["make"], unknown: true }],
  ['{print | "sh"}', { runs: ["sh"], unknown: true }],
  ['BEGIN {"date" | getline now}', { runs: ["date"], unknown: true }],
  ['{if (a) /"/; system("make") #"\n}', { unknown: true }],
  ['BEGIN {ARGV[1] = ".env"} 1', { unknown: true }],
  ['@load "filefuncs"', { unknown: true }],
  ["BEGIN {for (name in ENVIRON) print ENVIRON[name]}", { does: ["reveals"] }],
  ['BEGIN {print ENVIRON["GH_TOKEN"]}', { does: ["reveals"] }],
])("%j does more", (program, effects) => expect(readAwk(program)).toEqual({ ...NOTHING, ...effects }));
