import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../runtime/shell/command/specs.js";
import * as families from "../../std/commands/index.js";
import { analyzerInWorld, factsOf } from "../support/shell.js";

const analyze = analyzerInWorld();
const programs = Object.values(families).flat();
const repeated = (names) => names.filter((name, at) => names.indexOf(name) !== at);

/** Each spec below this one too, with the words that lead to it. */
function withSubcommands(spec, path = []) {
  const own = [...path, spec.names.flat()[0]];
  const below = [...(spec.subcommands ?? []), ...(spec.verbs ?? [])];
  return [{ spec, name: own.join(" ") }, ...below.flatMap((it) => withSubcommands(it, own))];
}

describe.for(Object.entries(families))("%s", ([, specs]) => {
  test("the examples hold", () => {
    const wrong = specs
      .flatMap(({ examples }) => Object.entries(examples))
      .map(([line, facts]) => [line, facts.toSorted().join(", "), factsOf(analyze(line)).join(", ")])
      .filter(([, expected, found]) => expected !== found)
      .map(([line, expected, found]) => `${line}: expected [${expected}], found [${found}]`);
    expect(wrong).toEqual([]);
  });

  test("every program has an example", () => {
    expect(specs.filter(({ examples }) => Object.keys(examples).length === 0).map(({ names }) => names)).toEqual([]);
  });

  test("no subcommand or option is described twice, and `sameAs` names a program", () => {
    const faults = specs
      .flatMap((it) => withSubcommands(it))
      .flatMap(({ spec, name }) => {
        const { subcommands = [], verbs = [], switches = [], values = [], options = [], sameAs } = spec;
        const optionNames = [...switches, ...values, ...options.map(({ names }) => names)].flat();
        const lists = [optionNames, ...[subcommands, verbs].map((list) => list.flatMap(({ names }) => names.flat()))];
        const isLost = sameAs !== undefined && !findProgram(sameAs.split(" ")[0]);
        return [...lists.flatMap(repeated), ...(isLost ? [sameAs] : [])].map((it) => `${name}: ${it}`);
      });
    expect(faults).toEqual([]);
  });
});

test("no program is described twice", () => {
  expect(repeated(programs.flatMap(({ names }) => names.flat()))).toEqual([]);
});

test("every file of specs is in the index", async () => {
  const files = readdirSync(new URL("../../std/commands", import.meta.url)).filter((file) => file !== "index.ts");
  const modules = await Promise.all(files.map((file) => import(`../../std/commands/${file.slice(0, -3)}.ts`)));
  const listed = new Set(Object.values(families));
  expect(files.filter((_, at) => modules[at].default && !listed.has(modules[at].default))).toEqual([]);
});
