import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { packTable, unpackTable } from "../../../runtime/table/packed.js";
import { tableOf } from "../../support/policy.js";

const standardFiles = readdirSync("std").filter((name) => name.endsWith(".perm"));
const awkward = JSON.stringify('""0 \\""1 "2 {"native":"Bash( ,"directoryOnly":false} $&');

test.for([
  ...standardFiles.map((name) => `use std/${name.slice(0, -".perm".length)}`),
  `deny bash ["0 *", "5"] because ${awkward} ask read "1" deny bash 'a ""3' when input.a > 0 allow tool "X"`,
])("the hook's table is the table without its index: %s", (policy) => {
  const table = tableOf(`enforce hook ${policy}`);
  const packed = packTable(table);
  expect(unpackTable(packed)).toEqual({ ...table, buckets: {} });
  expect(packTable(unpackTable(packed))).toBe(packed);
});
