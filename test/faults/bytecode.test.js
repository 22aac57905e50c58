import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { CLI, createProject } from "../support/project.js";

function copyOfBundles() {
  const project = createProject();
  cpSync(dirname(CLI), project.root, { recursive: true, filter: (path) => !path.endsWith("types") });
  const cache = project.path(readdirSync(project.root).find((name) => name.endsWith(".cache")));
  const help = (...flags) =>
    spawnSync(process.execPath, [...flags, project.path("permc.cjs"), "--help"], { env: project.env, encoding: "utf8" })
      .stdout;
  return { project, cache, help };
}

test("the command line runs with bytecode that V8 rejects, that is cut short, or that is missing", () => {
  const { project, cache, help } = copyOfBundles();
  expect(help("--no-opt")).toContain("Usage: permc");
  truncateSync(cache, project.read("cli.cjs").length + 5000);
  expect(help()).toContain("Usage: permc");
  rmSync(cache);
  expect(help()).toContain("Usage: permc");
});

test("bytecode is not used for a changed source of the same length", () => {
  const { project, help } = copyOfBundles();
  project.write("cli.cjs", project.read("cli.cjs").replace("a readable policy", "a READABLE policy"));
  expect(help()).toContain("a READABLE policy");
});
