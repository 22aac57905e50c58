import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "permc-types-"));
const tsc = (...args) => spawnSync("npx", ["tsc", ...args], { encoding: "utf8" }).stdout;

/** Type-checks a program that has these packages and permc's declarations, and returns the errors. */
function errorsIn(program, packages, skipLibCheck) {
  rmSync(join(folder, "node_modules"), { recursive: true, force: true });
  for (const name of packages) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join("node_modules", name)), link, "junction");
  }
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: ["node"], skipLibCheck };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
  writeFileSync(join(folder, "main.ts"), program);
  return tsc("--project", folder);
}

const START = `
  import type { Table } from "./types/runtime/index.js";
  import { createAuthorizer, withPolicy } from "./types/runtime/sdk/index.js";
  declare const table: Table;
  // @ts-expect-error: the types are loaded, and there is no such mode
  createAuthorizer(table, { cwd: ".", mode: "careful" });`;

beforeAll(() => {
  writeFileSync(join(folder, "package.json"), '{"type":"module"}');
  tsc("--outDir", join(folder, "types"), "--noCheck");
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the declarations load without the SDK", () => {
  const program = `${START}
    const { authorize } = createAuthorizer(table, { cwd: ".", hooks: [() => {}], canUseTool: async () => ({ behavior: "allow" }) });
    const { decision }: { decision: "allow" | "deny" } = await authorize({ tool: "Read" });`;
  expect(errorsIn(program, ["@types/node"], false)).toBe("");
});

test("the options are the SDK's own", () => {
  const program = `${START}
    import { query } from "@anthropic-ai/claude-agent-sdk";
    query({ prompt: "", options: withPolicy(table, { canUseTool: async (tool) => ({ behavior: "deny", message: tool }) }) });
    // @ts-expect-error: the SDK has no such source
    withPolicy(table, { settingSources: ["team"] });`;
  expect(errorsIn(program, ["@types/node", "@anthropic-ai/claude-agent-sdk"], true)).toBe("");
});
