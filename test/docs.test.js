import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { compilePolicy, isCompiled } from "../compiler/compile.js";
import { findFiles } from "../compiler/find-files.js";
import { verify } from "../compiler/analysis/testing/verify.js";
import * as api from "../compiler/index.js";
import { memoryHost, ROOT } from "./support/policy.js";

const names = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...findFiles("docs", ".md")];
const pages = names.map((page) => ({ page, text: readFileSync(page, "utf8") }));

const examples = pages.flatMap(({ page, text }) =>
  [...text.matchAll(/^ *```perm( invalid)?\n([^]*?)^ *```/gm)].map(({ 1: invalid, 2: source, index }) => ({
    place: `${page}:${text.slice(0, index).split("\n").length}`,
    isValid: invalid === undefined,
    source,
  })),
);

test.each(examples)("the example at $place builds, or fails where it says so", ({ source, isValid }) => {
  const compilation = compilePolicy(source, { path: `${ROOT}/.claude/policy.perm`, host: memoryHost() });
  const diagnostics = [...compilation.diagnostics, ...(isCompiled(compilation) ? verify(compilation).diagnostics : [])];
  const errors = diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
  expect(errors.length === 0, errors.join("\n")).toBe(isValid);
});

const textOf = (name) => pages.find(({ page }) => page === name).text;

const links = pages.flatMap(({ page, text }) =>
  [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    page,
    target: file ? join(dirname(page), file) : page,
    anchor,
  })),
);

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(name) {
  const headings = textOf(name)
    .replaceAll(/^```[^]*?^```/gm, "")
    .match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test("every link leads to a file that the package holds", () => {
  const isPacked = (file) => names.includes(file) || file === "LICENSE" || dirname(file) === "docs";
  expect(links.filter(({ target }) => !existsSync(target) || !isPacked(target))).toEqual([]);
});

test("every link to a section finds its heading", () => {
  expect(links.filter(({ target, anchor }) => anchor && !anchorsOf(target).includes(anchor))).toEqual([]);
});

test("the README lists every page", () => {
  const listed = links.filter(({ page }) => page === "README.md").map(({ target }) => target);
  expect(listed).toEqual(expect.arrayContaining(findFiles("docs", ".md")));
});

test("the first page shows the example policy as it is", () => {
  expect(textOf("docs/start.md")).toContain(readFileSync("docs/example.perm", "utf8"));
});

test("the API page describes exactly the functions that `permc` exports", () => {
  const [section] = /## Compiling[^]*?\n##/.exec(textOf("docs/api.md"));
  expect(section.match(/\w+(?=\()/g).toSorted()).toEqual(Object.keys(api).toSorted());
});
