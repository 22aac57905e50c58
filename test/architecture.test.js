import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findFiles } from "../compiler/find-files.js";

/** Each import of the source under `folder`, with a relative one as a path from the root. */
function importsOf(folder) {
  return findFiles(folder, ".ts").flatMap((file) =>
    [
      ...readFileSync(file, "utf8").matchAll(/^(?:import|export) (type )?[^;]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm),
    ].map(([, isType, fixed, lazy]) => {
      const name = fixed ?? lazy;
      return { file, isType: isType !== undefined, target: name.startsWith(".") ? join(dirname(file), name) : name };
    }),
  );
}

test.each([
  ["grammar", /^(?:grammar\/|node:|chevrotain$|prettier\b|fastest-levenshtein$)/],
  ["runtime", /^(?:runtime\/|node:|unbash\b)/],
])("%s imports only what it may", (folder, permitted) => {
  const imports = importsOf(folder).filter(
    ({ target, isType }) => !(isType && target === "@anthropic-ai/claude-agent-sdk"),
  );
  expect(imports.length).toBeGreaterThan(10);
  expect(imports.filter(({ target }) => !permitted.test(target))).toEqual([]);
});

test.each(["compiler/cli/", "compiler/lsp/"])("nothing imports the front %s", (front) => {
  expect(
    importsOf("compiler").filter(({ file, target }) => target.startsWith(front) && !file.startsWith(front)),
  ).toEqual([]);
});

test("chevrotain stays in the parser", () => {
  expect(importsOf("compiler").filter(({ target }) => /^chevrotain|^grammar\/parser\//.test(target))).toEqual([]);
});
