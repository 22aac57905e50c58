/* What users rely on. Names and flags may be added freely; to lose one, or to change a table, is a breaking change. */
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { expect, test } from "vitest";
import { tableText } from "../compiler/table/text.js";
import manifest from "../package.json" with { type: "json" };
import frozen from "./fixtures/interface.json" with { type: "json" };
import { tableOf } from "./support/policy.js";

/** The names that an entry point's source exports, those of types included. */
function exportedNames(file) {
  const text = readFileSync(file, "utf8");
  const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, list]) =>
    list.match(/\w+(?=\s*(?:,|$))/g),
  );
  const declared = text.match(
    /(?<=^export (?:async )?(?:function|const|class|interface|type) )\w+|(?<=^export )default/gm,
  );
  return [...listed, ...(declared ?? [])];
}

test.for(Object.entries(frozen.exports))("the entry point %s keeps its exports", ([entry, names]) => {
  const source = manifest.exports[entry].types.replace("./dist/types/", "").replace(".d.ts", ".ts");
  expect(exportedNames(source)).toEqual(expect.arrayContaining(names.split(" ")));
});

test.for(Object.entries(frozen.commands))("`permc %s` keeps its flags", async ([name, flags]) => {
  const program = new Command();
  (await import(`../compiler/cli/commands/${name}.ts`)).register(program);
  const { options } = program.commands.find((command) => command.name() === name);
  expect(options.map(({ long }) => long)).toEqual(expect.arrayContaining(flags.match(/\S+/g) ?? []));
});

test("a policy is stored as the same table", async () => {
  const source = readFileSync("test/runtime/table/fixtures/hook.perm", "utf8");
  await expect(tableText(tableOf(source))).toMatchFileSnapshot("fixtures/hook.table.json");
});
