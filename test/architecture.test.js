/* The layout that docs/architecture.md describes. Imports of types count like any other. */
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const SOURCES = ["grammar", "runtime", "compiler", "std"].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`)
    .filter((file) => file.endsWith(".ts") && !file.includes("/node_modules/"))
    .map((file) => ({ file, text: readFileSync(file, "utf8") })),
);

const IMPORT = /^(?:import|export) (type )?(?:[\w\s{},*$]+ from )?"([^"]+)"|\b(?:import|require)\("([^"]+)"\)/gm;

/** Each import in a file. A relative `target` becomes a path from the root. */
function importsIn({ file, text }) {
  return [...text.replaceAll(/\/\/ .*/g, "").matchAll(IMPORT)].map(([, isType, fixed, lazy]) => {
    const name = fixed ?? lazy;
    const target = name.startsWith(".") ? posix.join(posix.dirname(file), name) : name;
    return { file, target, isType: isType !== undefined };
  });
}

const IMPORTS = SOURCES.flatMap(importsIn);
const importsOf = (folder) => IMPORTS.filter(({ file }) => file.startsWith(folder));

/** The two folders of one parent that an import goes between, if it does. */
function siblingsOf({ file, target }) {
  const [from, to] = [file, target].map((path) => path.split("/").slice(0, -1));
  const depth = from.findIndex((name, at) => name !== to[at]);
  return depth < 0 || depth >= to.length ? [] : [from, to].map((names) => names.slice(0, depth + 1).join("/"));
}

/** One import in each direction, for every two sibling folders that import each other. */
function mutualImports(imports) {
  const edges = new Map(imports.map((it) => [siblingsOf(it).join(" "), it]));
  edges.delete("");
  return [...edges].flatMap(([edge, it]) => (edges.has(edge.split(" ").reverse().join(" ")) ? it : []));
}

test("every form of import is seen, and so is a cycle deep in the tree", () => {
  const text = 'import type { A } from "./a.js";\nexport {\n  b,\n} from "../y/b.js";\nimport "c";\nawait import("d");';
  const forward = importsIn({ file: "top/x/file.ts", text });
  expect(forward.map(({ target }) => target)).toEqual(["top/x/a.js", "top/y/b.js", "c", "d"]);
  const back = importsIn({ file: "top/y/deep/file.ts", text: 'export type * from "../../x/file.js";' });
  expect([mutualImports(forward), mutualImports([...forward, ...back])]).toEqual([[], [forward[1], back[0]]]);
});

test("no two sibling folders import each other", () => {
  expect(mutualImports(IMPORTS)).toEqual([]);
});

test.for([
  ["runtime/core/", /^runtime\/core\//],
  ["runtime/shell/", /^(?:runtime\/(?:core|shell)\/|std\/commands\/|unbash$|ignore$)/],
  ["runtime/", /^(?:runtime\/|std\/commands\/|node:|unbash\b|picomatch\b|ignore$|smol-toml$)/],
  ["std/", /^std\//],
  ["grammar/", /^(?:grammar\/|node:|chevrotain$|prettier\b|fastest-levenshtein$)/],
])("%s imports only what it may", ([folder, permitted]) => {
  const imports = importsOf(folder).filter(
    ({ target, isType }) => !(isType && target === "@anthropic-ai/claude-agent-sdk"),
  );
  expect(imports.length).toBeGreaterThan(10);
  expect(imports.filter(({ target }) => !permitted.test(target))).toEqual([]);
});

test("the evaluator is at most 1,500 lines", () => {
  const core = SOURCES.filter(({ file }) => file.startsWith("runtime/core/"));
  expect(core.map(({ file }) => file)).toContain("runtime/core/decide.ts");
  expect(core.flatMap(({ text }) => text.trimEnd().split("\n")).length).toBeLessThanOrEqual(1500);
});

const TARGETS = ["claude", "codex", "gemini", "opencode", "copilot", "cursor"];

/** The coding agent whose folder or file a path is in. Other code under `targets/` is shared. */
const targetOf = (path) => TARGETS.find((name) => new RegExp(`^(?:runtime|compiler)/targets/${name}\\b`).test(path));

test("no target imports another", () => {
  const between = IMPORTS.filter(({ file, target }) => targetOf(file) && targetOf(target));
  expect(between.length).toBeGreaterThan(10);
  expect(between.filter(({ file, target }) => targetOf(file) !== targetOf(target))).toEqual([]);
});

test.for(["cli", "lsp", "hook", "playground"].map((name) => `compiler/${name}/`))("nothing imports %s", (front) => {
  expect(IMPORTS.filter(({ file, target }) => target.startsWith(front) && !file.startsWith(front))).toEqual([]);
});

test("chevrotain stays in the parser", () => {
  expect(importsOf("compiler/").filter(({ target }) => /^chevrotain|^grammar\/parser\//.test(target))).toEqual([]);
});
