// A platform team's job from start to end: share a baseline, audit a fleet, mend it, and enforce it on every machine.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { TARGET_NAMES } from "../../../runtime/targets/names.js";
import { createProject } from "../../support/project.js";

const BASELINE = `deny bash "terraform destroy *" because "The pipeline removes infrastructure."
deny read "./vault/**"
ask bash "git push *" waivable
never allow bash "nc *"
`;
const WAIVER = `waive bash "git push origin docs" from "../../baseline.perm" until "2999-01-01" by "@docs" because "INC-12"\n`;
const BY_HAND = { deny: ["Bash(terraform:*)", "Read(vault)"], ask: ["Bash(git push:*)"] };
const POLICY = "api/.claude/policy.perm";

test("a baseline is taken up, audited, mended and kept", () => {
  const fleet = createProject({
    "baseline.perm": BASELINE,
    "api/go.mod": "",
    "by-hand/.claude/settings.json": { permissions: BY_HAND },
    "loose/.claude/settings.json": { permissions: { ...BY_HAND, allow: ["Bash(n*)"] } },
    "two-agents/.claude/settings.json": { permissions: BY_HAND },
    "two-agents/.codex/config.toml": "",
    "void/.claude/settings.json": '{"permissions": {',
  });
  const inApi = (...args) => fleet.run(args, { cwd: "api" });
  const audit = (format, ...paths) => fleet.run(["audit", "--baseline", "baseline.perm", "--format", format, ...paths]);
  const codes = (...paths) => {
    const { repositories } = JSON.parse(audit("json", ...paths).stdout);
    return Object.fromEntries(repositories.map((it) => [it.path, [...new Set(it.findings.map(({ code }) => code))]]));
  };

  expect(inApi("init", "--std", "none", "--use", "../baseline.perm").status).toBe(0);
  fleet.write(POLICY, fleet.read(POLICY) + WAIVER);
  expect(inApi("build").status).toBe(0);
  expect(codes("gone", "api", "by-hand", "loose", "two-agents", "void")).toEqual({
    gone: ["unreadable"],
    api: [],
    "by-hand": [],
    loose: ["never-violated"],
    "two-agents": ["unguarded-agent"],
    void: ["voided-file", "not-denied", "not-asked"],
  });

  const report = audit("markdown", "api", "loose");
  expect(report.status).toBe(1);
  expect(report.stdout).toContain("1 of 2 repositories meets the baseline");
  expect(report.stdout).toMatch(/\| `api` \|.*git push origin docs.*\| `@docs` \| 2999-01-01 \| `INC-12` \|/);
  expect(report.stdout).toContain('example: `bash "nc"` is allowed');

  fleet.write("loose/.claude/settings.json", { permissions: { ...BY_HAND, allow: ["Bash(npm test)"] } });
  expect(audit("text", "api", "by-hand", "loose")).toMatchObject({ status: 0, stderr: "" });

  execFileSync("sh", ["-c", "git init -q && git add . && git -c user.name=a -c user.email=a@b.test commit -qm a"], {
    cwd: fleet.root,
    env: fleet.env,
  });
  fleet.write(
    POLICY,
    fleet
      .read(POLICY)
      .replace(WAIVER, "")
      .replace(/^use .*baseline.*\n/m, ""),
  );
  const pullRequest = inApi("diff", "HEAD:./.claude/policy.perm", ".claude/policy.perm", "--fail-on", "widened");
  expect(pullRequest.status).toBe(1);
  expect(pullRequest.stdout.split("\n\n")[0]).toMatch(/baseline\.perm|never/);
  fleet.write("api/.claude/settings.json", { ...fleet.json("api/.claude/settings.json"), disableAllHooks: true });
  expect(codes("api").api).toEqual(expect.arrayContaining(["drift", "hook-disabled"]));
});

test("another coding agent is guarded only while its files hold what a build writes", () => {
  const policy = `target [${TARGET_NAMES.join(", ")}]\nuse "../baseline.perm"\nallow bash "make *"\n`;
  const project = createProject({ "baseline.perm": BASELINE, ".claude/policy.perm": policy });
  const findings = () =>
    JSON.parse(project.run(["audit", "--baseline", "baseline.perm", "--json", "."]).stdout).repositories[0].findings;
  expect(project.run(["build"]).status).toBe(0);
  expect(findings()).toEqual([]);
  project.write(".codex/hooks.json", { hooks: {} });
  project.write(".gemini/settings.json", "{");
  project.write(".opencode/plugins/permc.js", "export default {};");
  expect(findings().map(({ code, subject }) => `${code} ${subject}`)).toEqual(
    ["Codex", "Gemini CLI", "opencode"].map((title) => `unguarded-agent ${title}`),
  );
});

test("a managed bundle holds no path of this machine, and its hook decides in any project", () => {
  const project = createProject({ "baseline.perm": `enforce hook\n${BASELINE}` });
  const bundle = (...more) => project.run(["build", "baseline.perm", "--scope", "managed", "--bundle", "out", ...more]);
  expect(bundle().status).toBe(0);
  const folders = {
    linux: "/etc/claude-code/",
    macos: "/Library/Application Support/",
    windows: "C:\\Program Files\\",
  };
  for (const [system, folder] of Object.entries(folders)) {
    const { permissions, hooks } = project.json(`out/${system}/managed-settings.json`);
    expect(permissions.deny).toContain("Bash(terraform destroy *)");
    expect(hooks.PreToolUse[0].hooks[0].command).toContain(folder);
    for (const file of readdirSync(project.path(`out/${system}`)))
      for (const path of [project.root, project.home, process.cwd()])
        expect(project.read(`out/${system}/${file}`).includes(path), `${path} in ${file}`).toBe(false);
  }

  const { root, env } = createProject();
  const call = { hook_event_name: "PreToolUse", cwd: root, tool_name: "Bash", permission_mode: "default" };
  const { stdout } = spawnSync(process.execPath, [project.path("out/linux/policy.hook.cjs")], {
    input: JSON.stringify({ ...call, tool_input: { command: "cd vault && cat key" } }),
    env: { ...env, CLAUDE_PROJECT_DIR: root },
    encoding: "utf8",
  });
  expect(JSON.parse(stdout).hookSpecificOutput.permissionDecision).toBe("deny");

  expect(bundle("--check").status).toBe(0);
  project.write("baseline.perm", `enforce hook\n${BASELINE}deny bash "halt"\n`);
  expect(bundle("--check").status).toBe(1);
});
