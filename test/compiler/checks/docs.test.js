import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHECKS } from "../../../compiler/checks/list.js";
import { check } from "../../support/checks.js";

const page = readFileSync(new URL("../../../docs/checks.md", import.meta.url), "utf8");
const sections = [...page.matchAll(/^### (.*)\n[^#]*?```diff\n([^`]*)```/gm)].map(([, slug, diff]) => ({ slug, diff }));

/** The local settings that an example's text speaks of. */
const LOCAL = new Map([["never-bypassed", { allow: ["Bash(git:*)"] }]]);

function side(diff, leftOut) {
  const lines = diff.split("\n").filter((line) => !line.startsWith(leftOut));
  return lines.map((line) => line.slice(2)).join("\n");
}

test("the docs have a section for each check, in the order of the list", () => {
  expect(sections.map(({ slug }) => slug)).toEqual(CHECKS.map(({ slug }) => slug));
});

describe.each(sections)("$slug", ({ slug, diff }) => {
  const options = { source: slug === "invalid-setting" ? "managed" : "project", local: LOCAL.get(slug) };

  test("reports the bad example", () => {
    expect(check(side(diff, "+"), options).map(({ code }) => code)).toContain(slug);
  });

  test("has no complaint about the good one", () => {
    const complaints = check(side(diff, "-"), options).filter(
      ({ code, severity, file }) => code === slug || (severity !== "info" && file !== "local"),
    );
    expect(complaints).toEqual([]);
  });
});

test("the example of silencing is silent", () => {
  expect(check(/```perm\n([^`]*)```/.exec(page)[1])).toEqual([]);
});
