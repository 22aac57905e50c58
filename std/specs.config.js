// Packs the specs for the bundles: one text holds each program's JSON, and an index says where.
import { deepStrictEqual } from "node:assert";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: ["runtime/shell/command/programs.ts"],
  bundle: true,
  format: "esm",
  write: false,
});
const { allPrograms } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
);
const programs = allPrograms();
deepStrictEqual(JSON.parse(JSON.stringify(programs)), programs, "the specs must be plain JSON");

function hashOf(name) {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = (hash * 31 + name.charCodeAt(at)) & 0xffffff;
  return hash;
}

/**
 * Gives the text, and a plugin that puts the index in place of `programs.ts`. The bundle holds the text too, unless
 * `reader` names a function that returns a slice of it.
 */
export function packSpecs({ withExamples, reader }) {
  const texts = programs.map((spec) =>
    JSON.stringify(spec, (key, value) => (key === "examples" && !withExamples ? undefined : value)),
  );
  const text = texts.join("");
  const starts = texts.reduce((found, { length }) => [...found, found.at(-1) + length], [0]);
  // A hash table as text, which costs nothing to load. A row holds a few names, each with its spec's number.
  const entries = programs.flatMap(({ names }, at) => names.flat().map((name) => [name, at]));
  const rows = Array.from({ length: Math.ceil(entries.length / 8) }, () => "");
  for (const [name, at] of entries) rows[hashOf(name) % rows.length] += `\n${name}\t${at}`;
  const contents = `
    const [ROWS, STARTS] = ${JSON.stringify([rows, starts])};
    ${hashOf.toString()}
    const read = ${reader ?? `(start, end) => ${JSON.stringify(text)}.slice(start, end)`};
    const parsed = new Map();
    const specAt = (at) => parsed.get(at) ?? parsed.set(at, JSON.parse(read(STARTS[at], STARTS[at + 1]))).get(at);
    let all;
    export const allPrograms = () => (all ??= STARTS.slice(1).map((_, at) => specAt(at)));
    export function programNamed(name) {
      const row = ROWS[hashOf(name) % ROWS.length];
      const at = name.includes("\\n") ? -1 : row.indexOf("\\n" + name + "\\t");
      return at < 0 ? undefined : specAt(parseInt(row.slice(at + name.length + 2)));
    }`;
  const filter = /shell[\\/]command[\\/]programs\.ts$/;
  return { text, plugin: { name: "specs", setup: (bundler) => bundler.onLoad({ filter }, () => ({ contents })) } };
}
