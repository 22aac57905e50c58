import fc from "fast-check";
import { parseTable } from "../../../runtime/index.js";
import { TableError } from "../../../runtime/table-error.js";
import { tableOf } from "../../support/policy.js";
import { probe } from "../probe.js";
import { damaged, patternText, pieceOf } from "../text.js";

const SOUND = JSON.stringify(
  tableOf(`
    enforce hook
    mode acceptEdits
    directory "../docs"
    runner "a"
    set blockReadsExemptPaths = ["/b"]
    allow bash ["npm run * test", "a *"]
    deny bash "git push *" with "-f" because "It rewrites history."
    deny bash ["aws *", "git * origin"] except "aws * describe-*"
    deny read ".env*" except ".env.example"
    ask edit "./src/**" except "./src/**/*.ts"
    allow fetch "*.example.com"
    allow mcp "a" "b*"
    ask tool "Agent" when input.model != "haiku"
  `),
);

function placesIn(value, place = []) {
  const children = typeof value === "object" ? Object.entries(value) : [];
  return children.flatMap(([key, child]) => [[...place, key], ...placesIn(child, [...place, key])]);
}

function replace([place, value]) {
  const json = JSON.parse(SOUND);
  place.slice(0, -1).reduce((parent, key) => parent[key], json)[place.at(-1)] = value;
  return JSON.stringify(json);
}

const wrongValue = fc.oneof(
  fc.constantFrom(undefined, null, true, -1, 0, 1.5, 99, "", "0", [], [null], [[]], {}),
  patternText,
);
const replacement = fc.tuple(fc.constantFrom(...placesIn(JSON.parse(SOUND))), wrongValue);

/** A damaged table is refused with a `TableError`, or else it decides. */
export const table = {
  inputs: fc.oneof(
    { weight: 3, arbitrary: replacement },
    damaged(fc.constant(SOUND), pieceOf(["", "(", "[", "\\", "0"])),
  ),
  check(input) {
    try {
      probe(parseTable(typeof input === "string" ? input : replace(input)));
    } catch (failure) {
      if (!(failure instanceof TableError)) throw failure;
    }
  },
};
