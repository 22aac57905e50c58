import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { createProject } from "./support/project.js";

const PROGRAM = `
import { compile, toSettings } from "permc";
import { createEngine, type Decision } from "permc/runtime";
import "permc/sdk";
import "permc/prettier";

const { table } = compile("use std/secrets");
if (!table) throw new Error("no table");
const { decision }: Decision = createEngine(table, { cwd: "/app" }).decide({ tool: "Read", input: { file_path: ".env" } });
console.log(decision, toSettings(table).permissions.deny?.includes("Read(**/.env*)"));
`;

test("the packed tarball installs, type-checks and runs outside the checkout", () => {
  const project = createProject({
    "package.json": { type: "module" },
    "main.ts": PROGRAM,
    ".claude/policy.perm": "use std/secrets",
  });
  const run = (command, args, cwd = project.root) =>
    execFileSync(command, args, { cwd, env: project.env, encoding: "utf8", stdio: "pipe" });
  // Packed from a copy with no scripts: npm would build again, under the feet of the other tests.
  for (const name of readdirSync(".").filter((it) => /^(?:dist|docs|std|LICENSE|.*\.md)$/.test(it)))
    cpSync(name, project.path(`source/${name}`), { recursive: true });
  project.write("source/package.json", { ...manifest, scripts: {} });
  const tarball = run("npm", ["pack", "--silent"], project.path("source")).trim();
  run("npm", [
    "install",
    "--offline",
    "--no-audit",
    "--install-links",
    project.path(`source/${tarball}`),
    ...Object.keys(manifest.dependencies).map((name) => resolve("node_modules", name)),
  ]);

  const links = project.read("node_modules/permc/README.md").match(/(?<=\]\(|src=")(?!\w+:|#)[^)#"]+/g);
  expect([...links, "LICENSE"].filter((link) => !project.has(`node_modules/permc/${link}`))).toEqual([]);

  run("node_modules/.bin/permc", ["build"]);
  expect(project.json(".claude/settings.json").permissions.deny).toContain("Read(**/.env*)");
  expect(existsSync(project.path("node_modules/@anthropic-ai"))).toBe(false);

  mkdirSync(project.path("node_modules/@types"));
  symlinkSync(resolve("node_modules/@types/node"), project.path("node_modules/@types/node"));
  run(resolve("node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--types", "node", "main.ts"]);
  expect(run(process.execPath, ["main.js"])).toBe("deny true\n");
});
