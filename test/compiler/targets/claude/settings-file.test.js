import { expect, test } from "vitest";
import { readSettingsFile } from "../../../../compiler/targets/claude/settings/file.js";

const readText = (text, source = "project") => readSettingsFile(text, { file: "settings.json", source });
const summary = ({ diagnostics }) => diagnostics.map((it) => `${it.line}:${it.column} ${it.severity}: ${it.message}`);

test("gives each rule its place, past a byte order mark and Windows line ends", () => {
  const text = '\uFEFF{"permissions": {\r\n  "deny": ["Read(.env)"],\r\n  "defaultMode": "plan"}}';
  const { rules, settings, voided } = readText(text);
  expect(rules).toMatchObject([{ effect: "deny", native: "Read(.env)", line: 2, location: { column: 12 } }]);
  expect(text.slice(rules[0].location.start, rules[0].location.end)).toBe('"Read(.env)"');
  expect({ settings, voided }).toEqual({ settings: { permissions: { defaultMode: "plan" } }, voided: false });
});

test("recovers the rules of a voided file, and names the causes and the losses", () => {
  const file = readText('{\n// team\n"permissions": {"deny": ["A", "B",],\n// more\n"allow": "C"}}');
  expect(file.voided).toBe(true);
  expect(file.rules.map(({ native }) => native)).toEqual(["A", "B", "C"]);
  expect(summary(file)).toEqual([
    "2:1 error: a comment makes Claude Code ignore this whole file, and with it the deny rules `A`, `B`",
    "3:34 error: a trailing comma makes Claude Code ignore this whole file",
    "5:10 error: a wrong value for `permissions.allow` makes Claude Code ignore this whole file",
  ]);
});

test.for([
  ['{"model": 1}', "a wrong value for `model`"],
  ['{"sandbox": {"excludedCommands": [1]}}', "a wrong value for `sandbox.excludedCommands[0]`"],
  ['{"hooks": {"PreToolUse": [{"matcher": "Bash"}]}}', "the missing `hooks.PreToolUse[0].hooks`"],
  ['{"PreToolUse": [{}]}', "a misplaced `PreToolUse`"],
  ['{"a": 1 "b": 2}', "invalid JSON (comma expected)"],
  ["[]", "a top level that is not an object"],
  ["{\0}\0", "an encoding other than UTF-8"],
  ["[".repeat(200_000), "nesting too deep to read"],
])("cause %#", ([text, cause]) => {
  expect(readText(text).diagnostics[0].message).toBe(`${cause} makes Claude Code ignore this whole file`);
});

test.for(["", " \n", '{"__proto__": 1, "theme": 7, "hooks": {"Stop": 1}}'])("%j is fine", (text) => {
  expect(readText(text)).toMatchObject({ voided: false, diagnostics: [], rules: [] });
});

test("reports what Claude Code skips without voiding the file", () => {
  const file = readText('{"permissions": {"deny": ["A"],\n"deny": [7, "Read(a:*)"],\n"allow": ["Bash(a"]}}');
  expect(file.voided).toBe(false);
  expect(summary(file)).toEqual([
    "1:18 warning: Claude Code ignores this `deny`, since the key is written again further down",
    "2:10 error: Claude Code skips the malformed deny rule `7`",
    "2:13 error: Claude Code skips the malformed deny rule `Read(a:*)`",
    "3:11 warning: Claude Code skips the malformed allow rule `Bash(a`",
  ]);
});

test("a managed file outlives a wrong value, and a wrong restriction is on", () => {
  const file = readText('{"permissions": {"defaultMode": "x", "disableBypassPermissionsMode": true}}', "managed");
  expect(file.voided).toBe(false);
  expect(file.settings).toEqual({ permissions: { disableBypassPermissionsMode: "disable" } });
  expect(file.diagnostics.map(({ code }) => code)).toEqual(["invalid-setting", "invalid-setting"]);
});
