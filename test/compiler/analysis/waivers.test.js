import { describe, expect, test } from "vitest";
import { diffRules } from "../../../compiler/analysis/diff/diff.js";
import { bookWithGuards, waive } from "./support.js";

describe("a waiver that is reworded", () => {
  const GUARDS = 'deny bash "curl *" waivable deny edit ".env*" waivable deny fetch "*.example" waivable';
  const diff = (...waivers) => diffRules(...waivers.map((it) => bookWithGuards(GUARDS, it)));

  test.each([
    ['bash "curl a*"', 'bash "curl a"'],
    ['bash "curl a *"', 'bash "curl a"'],
    ['bash "curl *"', 'bash "curl -s *"'],
    ['bash "curl https://a.test/*"', 'bash "curl https://a.test/b/*"'],
    ['edit ".env.*"', 'edit ".env.test"'],
    ['fetch "*.a.example"', 'fetch "b.a.example"'],
  ])("from %s to %s only stops more, and is new the other way", (wide, narrow) => {
    const { changes, doubts, waivers } = diff(waive(wide), waive(narrow));
    expect([new Set(changes.map(({ kind }) => kind)), doubts, waivers]).toEqual([new Set(["newly-denied"]), [], []]);
    expect(diff(waive(narrow), waive(wide)).waivers).toMatchObject([{ edit: "added" }]);
  });

  test.each([
    ['bash "curl a*"', 'bash "curl a b"'],
    ['bash "curl a *"', 'bash "curl a b"'],
    ['bash "curl -X GET *"', 'bash "curl -X GET -X POST"'],
    ['bash "curl * a"', 'bash "curl -v a"'],
    ['bash "curl https://a.test/b/*"', 'bash "curl https://a.test/b/../c"'],
    ['bash "curl https://*.test/"', 'bash "curl https://b.example/.test/"'],
    ['edit "./.env.*"', 'edit ".env.test"'],
  ])("from %s to %s is new", (before, after) => {
    expect(diff(waive(before), waive(after)).waivers).toMatchObject([{ edit: "added" }]);
  });

  test("to a narrower one that lasts longer is extended", () => {
    const { waivers } = diff(`${waive('bash "curl a*"')} until "2098-01-01"`, waive('bash "curl a"'));
    expect(waivers).toMatchObject([{ edit: "extended" }]);
  });
});
