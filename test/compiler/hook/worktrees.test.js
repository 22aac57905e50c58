/* A policy holds in a repository's worktrees and subdirectories. test/live/cli.test.js puts the same to Claude Code. */
import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { compile } from "../../../compiler/index.js";
import { withPolicy } from "../../../runtime/sdk/index.js";
import { createProject } from "../../support/project.js";

const POLICY = `enforce hook
allow bash "make *"
deny read "./secrets/**"
deny edit "./.claude/**"
allow edit "./src/**" except "./src/generated/**"`;
const LOOP = "for f in secrets/*; do cat $f; done";
const [ENTERED, LINKED] = [".claude/worktrees/w", "../linked"];

function repository(scope = "project", policy = POLICY) {
  const project = createProject({ ".claude/policy.perm": policy, "secrets/key": "k", "src/a.ts": "" });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@a.test", ...args], {
      cwd: project.root,
      env: project.env,
      stdio: "pipe",
    });
  git("init");
  git("add", "secrets", "src");
  git("commit", "--message=start");
  for (const folder of [ENTERED, LINKED]) git("worktree", "add", folder);
  git("init", "../other");
  expect(project.run(["build", "--scope", scope])).toMatchObject({ status: 0 });
  return project;
}

function event(project, cwd, tool, subject) {
  const input = tool === "Bash" ? { command: subject } : { file_path: project.path(`${cwd}/${subject}`) };
  return { tool_name: tool, tool_input: input, cwd: project.path(cwd), permission_mode: "default" };
}

function generated(project, { start = ".", file = ".claude/policy.hook.cjs" } = {}) {
  return (...call) => {
    const env = { ...project.env, CLAUDE_PROJECT_DIR: project.path(start) };
    const input = JSON.stringify(event(project, ...call));
    const { stdout, stderr } = spawnSync(process.execPath, [project.path(file)], { input, env, encoding: "utf8" });
    expect(stderr).toBe("");
    return stdout ? JSON.parse(stdout).hookSpecificOutput.permissionDecision : undefined;
  };
}

function adapted(project) {
  const options = withPolicy(
    compile(POLICY).table,
    { cwd: project.root },
    { home: project.home, otherRules: compile("").table },
  );
  const [hook] = options.hooks.PreToolUse[0].hooks;
  return async (...call) => (await hook(event(project, ...call))).hookSpecificOutput?.permissionDecision;
}

describe("worktrees and subdirectories", { timeout: 60_000 }, () => {
  test.for([
    ["the generated hook", generated],
    ["`withPolicy`", adapted],
  ])("%s follows a session into a worktree", async ([, open]) => {
    const project = repository();
    const decide = open(project);
    for (const worktree of [ENTERED, LINKED]) {
      expect(await decide(worktree, "Bash", LOOP)).toBe("deny");
      expect(await decide(`${worktree}/src`, "Read", "../secrets/key")).toBe("deny");
      expect(await decide(worktree, "Bash", `(cat ${project.root}/secrets/key)`)).toBe("deny");
      expect(await decide(worktree, "Edit", "src/a.ts")).toBe("allow");
      expect(await decide(worktree, "Edit", "src/generated/a.ts")).toBeUndefined();
      expect(await decide(worktree, "Edit", ".claude/notes.md")).toBe("deny");
    }
    expect(await decide("../other", "Edit", "src/a.ts")).toBeUndefined();
    // From the main checkout, a worktree's copy of a denied file is denied too.
    for (const worktree of [ENTERED, LINKED])
      expect(await decide(".", "Bash", `cd ${worktree} && ${LOOP}`)).toBe("deny");
  });

  test("`withPolicy` hides a worktree's denied files from a search", () => {
    const { root } = repository();
    expect(withPolicy(compile('deny read "./secrets/**"').table, { cwd: root }).settings.permissions.deny).toEqual([
      `Read(/${root}/secrets/**)`,
      `Read(/${root}/.claude/worktrees/*/secrets/**)`,
    ]);
  });

  test("a local hook holds wherever the session starts", () => {
    const project = repository("local");
    for (const start of ["src", ENTERED, LINKED, `${LINKED}/src`]) {
      const decide = generated(project, { start, file: ".claude/policy.local.hook.cjs" });
      expect(decide(start, "Bash", "(make)")).toBe("allow");
      expect(decide(start, "Read", `${start.endsWith("src") ? "../" : ""}secrets/key`)).toBe("deny");
    }
  });

  test("the main checkout's local settings count for `explain`, `check` and the hook's approvals", () => {
    const project = repository("user", 'enforce hook allow bash "make *"');
    project.write(".claude/settings.local.json", { permissions: { deny: ["Bash(make b)", "Write(x)"] } });
    for (const start of ["src", ENTERED, LINKED]) {
      const decide = generated(project, { start, file: "~/.claude/policy.hook.cjs" });
      expect([decide(start, "Bash", "(make a)"), decide(start, "Bash", "(make b)")]).toEqual(["allow", undefined]);
      expect(project.run(["explain", "--settings", "make b"], { cwd: start }).stdout).toContain("Bash(make b)");
      const { stdout, stderr } = project.run(["check"], { cwd: start });
      expect(stdout + stderr).toContain("Write(x)");
    }
  });
});
