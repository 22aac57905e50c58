import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findFiles } from "../compiler/find-files.js";
import { CLI, createProject } from "./support/project.js";

test.each(["README.md", ...findFiles("docs", ".md")])("%s takes no `permc` from a registry", (page) => {
  const fetches = /\b(?:npx|bunx|dlx|npm (?:exec|i|install)|(?:pnpm|yarn|bun) add)(?: -\S+)* permc\b/;
  expect(readFileSync(page, "utf8")).not.toMatch(fetches);
});

test("the CI recipe needs no package.json, and fails only on a pull request that widens the policy", () => {
  const [, recipe] = /GITHUB_PATH"\n([^]*?)```/.exec(readFileSync("docs/proofs.md", "utf8"));
  const steps = recipe.replaceAll(/^ *(?:- name:.*|(?:- )?run: \|?)/gm, "");
  const project = createProject({
    "go.mod": "",
    "~/bin/permc": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(project.path("~/bin/permc"), 0o755);
  const PATH = `${project.path("~/bin")}:${project.env.PATH}`;
  const env = { ...project.env, PATH, GITHUB_BASE_REF: "main", GITHUB_STEP_SUMMARY: project.path("~/summary") };
  const shell = (script) => spawnSync("bash", ["-ec", script], { cwd: project.root, env, encoding: "utf8" }).status;
  const merge = () =>
    shell(`git init -q; git add .; git -c user.name=a -c user.email=a@b.test commit -m a
      git update-ref refs/remotes/origin/main HEAD`);
  const propose = (policy) => {
    project.write(".claude/policy.perm", policy);
    project.run(["build"]);
    return shell(steps);
  };
  merge();
  expect(propose('allow bash ["make lint", "make test"]\n')).toBe(0);
  expect(project.read("~/summary")).toContain("make lint");
  merge();
  expect(propose('allow bash "make lint"\n')).toBe(0);
  expect(propose('allow bash "make docs"\n')).toBe(1);
}, 60_000);
