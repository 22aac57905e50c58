import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { compilePolicy, isCompiled } from "../compiler/compile.js";
import { findFiles } from "../compiler/find-files.js";
import { verify } from "../compiler/testing/verify.js";
import { memoryHost, ROOT } from "./support/policy.js";

const pages = ["README.md", ...findFiles("docs", ".md")].map((page) => ({ page, text: readFileSync(page, "utf8") }));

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

test("every link between pages leads somewhere, and the README lists every page", () => {
  const links = pages.flatMap(({ page, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => ({
      page,
      target: join(dirname(page), target),
    })),
  );
  expect(links.filter(({ target }) => !existsSync(target))).toEqual([]);
  const listed = links.filter(({ page }) => page === "README.md").map(({ target }) => target);
  expect(listed).toEqual(expect.arrayContaining(findFiles("docs", ".md")));
});

test("the README shows the example policy as it is", () => {
  expect(pages[0].text).toContain(readFileSync("docs/example.perm", "utf8"));
});
