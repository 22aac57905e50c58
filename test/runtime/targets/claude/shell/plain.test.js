import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlainLine } from "../../../../../runtime/targets/claude/shell/syntax/plain.js";
import { readLine } from "../../../../../runtime/targets/claude/shell/syntax/read.js";
import { readTree } from "../../../../../runtime/targets/claude/shell/syntax/tree.js";

const PLACES = { home: "/home/dev", cwd: "/home/dev/app" };
const RUNS = 10_000;

const one = (text) => fc.constantFrom(...text.split(" "));
const often = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 12 }, rare);
const concatenated = (...parts) => fc.tuple(...parts).map((texts) => texts.flat().join(""));

const ordinary = one(
  String.raw`a ls 1 2 -n --x=y ./b/c.ts * ? % + , : @ ^ 'a' '' '$x;' "a" "" "a$" "\"" "\n" \; \$ \\`,
);
const special = fc.oneof(
  one("= ~ # ! $ $a ` ( ) { } [ ] < > & ' \" \\ \n é"),
  one("if do in time function export local read eval coproc let declare [[ ]]"),
  fc.constantFrom("'a b'", "'=a'", "\\{", "\\}", '"a\nb"', '"$ "', '"$|"', '"$)"', '"{a,b}"', '"<<"'),
);
const word = concatenated(fc.array(often(ordinary, special), { minLength: 1, maxLength: 2 }));
const blank = often(fc.constant(" "), fc.constantFrom("", "  ", "\t"));
const redirect = fc.oneof(concatenated(one("> >> < 1> 2> 2>>"), blank, word), one("2>&1 >&2 1>&2 >a 3>a &>a >&- <<a"));
const command = concatenated(
  word,
  fc.array(concatenated(blank, word), { maxLength: 2 }),
  often(fc.constant(""), fc.array(concatenated(blank, redirect), { maxLength: 3 })),
);
const operator = concatenated(blank, often(one("&& || ; |"), one("& |& ;; \n")), blank);
const lines = concatenated(blank, command, fc.array(concatenated(operator, command), { maxLength: 2 }), blank);

test("the fast reader gives what the parser gives, for every line that it takes", () => {
  const taken = fc.sample(lines, { seed: 1, numRuns: RUNS }).filter((line) => readLine(line, PLACES.home).plain);
  expect(taken.length).toBeGreaterThan(RUNS / 4);
  for (const line of taken) expect(readPlainLine(line), line).toEqual({ ...readTree(line, PLACES), plain: true });
});
