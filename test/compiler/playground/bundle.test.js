import { readdirSync, readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { forBrowser } from "../../../compiler/playground/browser.config.js";

const ENTRY = `
  export { diffRules } from "./compiler/analysis/diff/diff.js";
  export { placesOf, verify } from "./compiler/analysis/testing/verify.js";
  export { checkPolicy } from "./compiler/checks/index.js";
  export { compilePolicy } from "./compiler/compile.js";
  export { importSettings } from "./compiler/project/import/index.js";
  export { loadSettings } from "./compiler/targets/claude/settings/load.js";
  export { createEngineAt } from "./runtime/engine.js";
  export { memoryHost } from "./runtime/host.js";`;

let permc, host, code;

beforeAll(async () => {
  const stdin = { contents: ENTRY, resolveDir: process.cwd() };
  const { outputFiles } = await build({ ...forBrowser, stdin, globalName: "permc", write: false });
  code = outputFiles[0].text;
  // A bare context has only the language's own globals. These are the web's.
  permc = runInNewContext(`${code}; permc`, { URL, TextEncoder, TextDecoder, structuredClone });
  const std = readdirSync("std").filter((name) => name.endsWith(".perm"));
  host = permc.memoryHost({
    ...Object.fromEntries(std.map((name) => [`/permc/std/${name}`, readFileSync(`std/${name}`, "utf8")])),
    "/home/user/.claude/settings.json": '{ "permissions": { "deny": ["Bash(rm *)"] } }',
  });
});

test("a policy that uses a standard file compiles, is proved and decides with no Node", () => {
  const source = 'enforce hook\nuse std/secrets\nallow bash "make *"\nnever allow bash "rm *"\ndeny bash "rm *"';
  const compiled = permc.compilePolicy(source, { host });
  expect(compiled.diagnostics).toEqual([]);
  expect(permc.verify(compiled).diagnostics).toEqual([]);
  const engine = permc.createEngineAt(compiled.table, permc.placesOf(compiled));
  const decide = (command) => engine.decide({ tool: "Bash", input: { command } }).decision;
  expect(["make test", "cat .env", "curl x.test"].map(decide)).toEqual(["allow", "deny", "ask"]);
});

test("checks run with no Node", () => {
  const compiled = permc.compilePolicy('allow bash ["make *", "make test"]', { host });
  expect(permc.checkPolicy(compiled).map(({ code }) => code)).toContain("subsumed-rule");
});

test("settings are imported and loaded with no Node", () => {
  expect(permc.importSettings('{ "permissions": { "allow": ["Bash(make *)"] } }', host).source).toContain(
    'allow bash "make *"',
  );
  expect(permc.loadSettings({ cwd: host.cwd() }, host).table.rules).toMatchObject([{ native: "Bash(rm *)" }]);
});

test("no branch of the bundle reaches for Node's globals", () => {
  expect(code.match(/\bprocess\.(?:env\b|argv|exit)|\bBuffer\.\w+\(/g)).toBeNull();
});
