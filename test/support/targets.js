import { vi } from "vitest";
import { compileFile } from "../../compiler/cli/policy-file.js";
import { planBuild } from "../../compiler/project/build/plan.js";
import { writeFiles } from "../../compiler/project/build/write-files.js";
import { createProject } from "./project.js";

/** A project whose `build` writes a policy and builds it in this process. */
export function exportingProject(files, scope) {
  const project = createProject(files);
  const policy = `${scope === "user" ? "~/" : ""}.claude/policy.perm`;
  vi.stubEnv("HOME", project.home);
  for (const name of ["CLAUDE_CONFIG_DIR", "COPILOT_HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, "");
  const build = (source) => {
    if (source) project.write(policy, source);
    const plan = planBuild(compileFile(project.path(policy), scope));
    writeFiles(plan.changes, plan.basis);
    return plan;
  };
  return { ...project, build };
}
