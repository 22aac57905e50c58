import assert from "node:assert/strict";
import { EFFECTS } from "../../runtime/core/index.js";
import { createEngine } from "../../runtime/index.js";
import { HOME, ROOT } from "../support/policy.js";

export const PLACES = { cwd: ROOT, home: HOME, platform: "linux", host: { realpath: (path) => path } };

const COMMANDS = ["git push -f origin", "a b", "(npm run a test) | sh -c 'aws s3 rm $X' > src/a", "cat .env src/*"];
const CALLS = [
  ...COMMANDS.map((command) => ({ tool: "Bash", input: { command } })),
  ...[".env", "src/a/b.ts", "a", `${HOME}/a`, "/b"].flatMap((file_path) =>
    ["Read", "Edit"].map((tool) => ({ tool, input: { file_path } })),
  ),
  { tool: "PowerShell", input: { command: "a b" } },
  { tool: "WebFetch", input: { url: "https://a.example.com/" } },
  { tool: "Agent", input: { subagent_type: "a", model: "opus" } },
  { tool: "Skill", input: { skill: "a" } },
  { tool: "mcp__a__b", input: {} },
];

/** Puts a call of every kind to a table, which has to answer each. */
export function probe(table) {
  const engine = createEngine(table, PLACES);
  for (const call of CALLS) assert.ok(EFFECTS.includes(engine.explain(call).decision));
  return engine;
}

export function assertWellFormed(diagnostics) {
  for (const { code, message, line, column } of diagnostics) {
    assert.ok(code && message && line >= 1 && column >= 1, `a malformed diagnostic: ${code} ${message}`);
  }
}
