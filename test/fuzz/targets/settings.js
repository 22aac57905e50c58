import assert from "node:assert/strict";
import fc from "fast-check";
import { importSettings, loadSettings } from "../../../compiler/index.js";
import { compileText, ROOT } from "../../support/policy.js";
import { assertWellFormed, PLACES, probe } from "../probe.js";
import { damaged, patternText, pieceOf } from "../text.js";

const tool = pieceOf([
  "Bash",
  "PowerShell",
  "Read",
  "Edit",
  "Write",
  "WebFetch",
  "Agent",
  "Skill",
  "mcp__a",
  "mcp__",
  "*",
  "",
]);
const rule = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(tool, fc.constantFrom("", "", "domain:", "model:"), patternText)
      .map(([name, field, text]) => `${name}(${field}${text})`),
  },
  fc.tuple(tool, patternText).map((parts) => parts.join("")),
);
const rules = fc.array(rule, { maxLength: 3 });

const key = pieceOf([
  "permissions",
  "allow",
  "deny",
  "defaultMode",
  "additionalDirectories",
  "hooks",
  "PreToolUse",
  "sandbox",
  "env",
]);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 0 }),
    rules,
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3 }),
  ),
}));

const SOUND = {
  permissions: { allow: ["Bash(make *)"], deny: ["Read(.env)"], defaultMode: "default" },
  env: { A: "b" },
};
const debris = pieceOf(["", '"', ",", ":", "[", "]", "{", "}", "\\", "// a\n", "/*", "*/", "null", "\r", "'"]);

/** Gives the engine for a project whose settings file holds this text. */
function read(text) {
  const reader = {
    readFile: (path) => (path === `${ROOT}/.claude/settings.json` ? text : undefined),
    readDirectory() {},
  };
  const loaded = loadSettings({ ...PLACES, reader });
  const imported = importSettings(text);
  assertWellFormed([...loaded.diagnostics, ...imported.diagnostics]);
  const { table, diagnostics } = compileText(imported.source);
  assert.ok(table, `the import does not compile: ${diagnostics[0]?.message}\n${imported.source}`);
  return probe(loaded.table);
}

function isJson(text) {
  try {
    JSON.parse(text.replace(/^\uFEFF/, ""));
    return true;
  } catch {
    return false;
  }
}

export const nativeRules = {
  inputs: fc.record({ allow: rules, ask: rules, deny: rules }).map((permissions) => JSON.stringify({ permissions })),
  check: read,
};

export const settingsFile = {
  inputs: fc.oneof(
    damaged(fc.constant(JSON.stringify(SOUND, null, 1)), debris),
    fc.oneof(value, fc.record({ permissions: value })).map((json) => JSON.stringify(json)),
  ),
  check(text) {
    const { decision } = read(text).decide({ tool: "Bash", input: { command: "make all" } });
    assert.ok(decision !== "allow" || isJson(text), "a file that is not JSON approved a call");
  },
};
