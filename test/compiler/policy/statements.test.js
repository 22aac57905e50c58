import { expect, test } from "vitest";
import { toSettings } from "../../../compiler/index.js";
import { codesOf, compileText, ROOT, tableOf } from "../../support/policy.js";

test("settings statements become keys", () => {
  const table = tableOf(`mode plan directory ["../a", "../b"] disable bypassPermissions disable auto
    set allowManagedPermissionRulesOnly = true set one = "x" set many = ["x"] set "__proto__" = false`);
  expect(JSON.stringify(toSettings(table))).toBe(
    '{"permissions":{"defaultMode":"plan","disableBypassPermissionsMode":"disable","disableAutoMode":"disable","one":"x",' +
      '"many":["x"],"__proto__":false,"additionalDirectories":["../a","../b"]},"allowManagedPermissionRulesOnly":true}',
  );
});

test.each([
  ["mode acceptEdit", "unknown-mode"],
  ["mode plan mode default", "conflicting-setting"],
  ["mode auto", "ignored-mode"],
  ["disable plan", "unknown-mode"],
  ['set defaultMode = "plan"', "reserved-setting"],
  ['set blockReadsOutsideWorkingDirectories = "true"', "setting-type"],
  ['set denyInsteadOfPrompting = "true"', "setting-type"],
  ['set webFetchAllowRulesSkipAsk = ["a"]', "setting-type"],
  ['set allowManagedPermissionRulesOnly = "true"', "setting-type"],
  ['set blockReadsExemptPaths = "/a"', "setting-type"],
  ['allow read "a" with "-f"', "misplaced-clause"],
  ['deny read "a" with "-f"', "misplaced-clause"],
  ['deny native "Bash" except "a"', "misplaced-clause"],
  ['deny bash "a" because "x" because "y"', "repeated-clause"],
  ['deny bash "a" with "-r -f"', "invalid-pattern"],
  ['deny tool "Agent" when model = "x"', "unknown-field"],
  ['deny bash ""', "invalid-pattern"],
  ["deny native 'Bash(a'", "invalid-pattern"],
  ["deny native all", "invalid-pattern"],
  ['deny tool "Bash(a)"', "invalid-pattern"],
  ['deny mcp "mcp__db"', "invalid-pattern"],
  ['deny fetch "example.com:8080"', "invalid-pattern"],
  ['deny read "../x"', "invalid-path"],
  ['deny read "a/../b"', "invalid-path"],
  ['deny read "~root/x"', "invalid-path"],
  ['deny read "!x"', "invalid-path"],
  ['deny read "[x"', "invalid-path"],
  ['test "t" { expect allow fetch "example.com" }', "invalid-input"],
  ['test "t" { expect allow tool "A" input \'[1]\' }', "invalid-input"],
  ['test "t" { expect allow bash "ls" in yolo }', "unknown-mode"],
])("%s is %s", (source, code) => expect(codesOf(source)).toEqual([code]));

test.each([
  ['deny read "$HOME/.ssh/**"', '"~/.ssh/**"'],
  ['deny read "${CLAUDE_PROJECT_DIR}/a"', '"./a"'],
  ["deny read 'C:\\Users\\me'", '"/c/Users/me"'],
  ["deny edit 'src\\gen'", '"src/gen"'],
  ['deny fetch "https://example.com/"', '"example.com"'],
  ['deny mcp "my.db"', '"my_db"'],
])("%s is fixed with %s", (source, text) => {
  expect(compileText(source).diagnostics).toMatchObject([{ severity: "error", fix: { edits: [{ text }] } }]);
});

test("dropping a URL's path would widen the rule, so it is no fix", () => {
  expect(compileText('allow fetch "https://example.com/docs"').diagnostics[0]).not.toHaveProperty("fix");
});

test("an absolute path that exists only in the project gets a warning", () => {
  expect(codesOf('deny edit "/src/**"', { files: { [`${ROOT}/src/a`]: "" } })).toEqual(["absolute-path"]);
  expect(codesOf('deny edit "/src/**"', { files: { [`${ROOT}/src/a`]: "", "/src/a": "" } })).toEqual([]);
});

test("a file as editors save it gives the same table as a clean one", () => {
  const clean = '# résumé\ndeny read "résumé.md"\n  because "privé"\n';
  expect(tableOf(`\ufeff${clean.replaceAll("\n", "\r\n").replace("  ", "\t")}`)).toEqual(tableOf(clean));
});
