/* The commands, with coding agents other than Claude Code. */
import { describe, expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const RULES = 'deny bash "terraform destroy *"\n';

describe("a setting that turns the hook off", () => {
  const OFF = { disableAllHooks: true };

  function built(targets, rules = RULES) {
    const project = createProject({ "baseline.perm": RULES, [POLICY]: `target ${targets}\n${rules}` });
    expect(project.run(["build"]).status).toBe(0);
    const add = (file, value) =>
      project.write(
        file,
        typeof value === "string" ? value : { ...(project.has(file) && project.json(file)), ...value },
      );
    const checked = (...files) => JSON.parse(project.run(["check", "--json", ...files]).stdout).diagnostics;
    const warnings = (...files) => checked(...files).filter(({ code }) => code === "hooks-disabled");
    const audit = () =>
      JSON.parse(project.run(["audit", "--baseline", "baseline.perm", "--json", "."]).stdout).repositories[0];
    return { ...project, add, warnings, audit };
  }

  test.each([
    ["codex", ".codex/config.toml", "[features]\nhooks = false\n"],
    ["codex", ".codex/config.toml", "features.codex_hooks = false\n"],
    ["gemini", ".gemini/settings.json", { hooksConfig: { enabled: false } }],
    ["gemini", ".gemini/settings.json", { hooksConfig: { disabled: ["mine", "permc"] } }],
    ["copilot", ".github/copilot/settings.json", OFF],
    ["copilot", ".github/copilot/settings.local.json", OFF],
    ["copilot", ".github/hooks/permc.json", OFF],
    ["opencode", "opencode.json", { plugins: ["-*", "opencode.*"] }],
    ["opencode", ".opencode/opencode.jsonc", { plugin: ["-permc file:///app/.opencode/plugins/permc.js"] }],
  ])("in %s, %s with %j, is found by each command and dropped by force", (target, file, value) => {
    const project = built(`[claude, ${target}]`);
    project.add(file, value);
    expect(project.run(["build"]).status).toBe(0);
    expect(project.run(["build", "--check"])).toMatchObject({ status: 1, stdout: expect.stringContaining(file) });
    for (const found of [project.warnings(), project.warnings(POLICY)])
      expect(found.map(({ message }) => message)).toEqual([expect.stringContaining(file)]);
    expect(project.audit()).toMatchObject({ ok: false, findings: [{ code: "hook-disabled" }] });
    expect(project.run(["build", "--force"]).status).toBe(0);
    expect([project.run(["build", "--check"]).status, project.warnings(), project.audit().ok]).toEqual([0, [], true]);
  });

  test("does not count with another value, for another hook, or in an agent that is no target", () => {
    const project = built("[codex, gemini, opencode]");
    project.add(".codex/config.toml", "[features]\nhooks = true\n");
    project.add(".gemini/settings.json", { hooksConfig: { enabled: true, disabled: ["mine"] } });
    project.add("opencode.json", { plugins: ["-team.*"] });
    project.add(".github/copilot/settings.json", OFF);
    expect([project.run(["build", "--check"]).status, project.warnings()]).toEqual([0, []]);
  });

  test.each(["copilot", "[claude, copilot]"])("in Claude Code's settings counts once under `target %s`", (targets) => {
    const project = built(targets);
    project.add(".claude/settings.json", { ...OFF, model: "a" });
    const { ok, kept } = JSON.parse(project.run(["build", "--check", "--json"]).stdout);
    expect([ok, kept.length]).toEqual([false, 1]);
    project.run(["build", "--force"]);
    expect(project.json(".claude/settings.json")).not.toHaveProperty("disableAllHooks");
    expect(project.run(["build", "--check"]).status).toBe(0);
  });

  test("of the user's is found by `check`, unless the project overrides it", () => {
    const project = built("codex");
    project.add("~/.codex/config.toml", "[features]\nhooks = false\n");
    expect([project.run(["build", "--check"]).status, project.warnings().length]).toEqual([0, 1]);
    project.add(".codex/config.toml", "[features]\nhooks = true\n");
    expect(project.warnings()).toEqual([]);
  });

  test("leaves no `never` proved", () => {
    const project = built("codex", "deny agent all\nnever allow agent all\n");
    project.add(".codex/config.toml", "[features]\nhooks = false\n");
    expect(project.run(["build"])).toMatchObject({ status: 1, stderr: expect.stringContaining("no `never` holds") });
    expect(project.run(["build", "--force"]).status).toBe(0);
  });
});

test("a build says which files it wrote and which it removed", () => {
  const project = createProject({ [POLICY]: `target [claude, codex]\n${RULES}` });
  expect(project.run(["build"]).stdout).not.toContain("removed");
  project.write(POLICY, RULES);
  expect(project.run(["build"]).stdout).toContain(
    "✓ wrote .claude/policy.table.json, .claude/settings.json; " +
      "removed .claude/policy.hook.cjs, .codex/hooks.json, .codex/rules/permc.rules (",
  );
});

describe("replay with no path", () => {
  test("reads the sessions of --target, though the policy does not name it", () => {
    const item = { type: "CommandExecution", command: ["/bin/bash", "-lc", "terraform destroy"] };
    const project = createProject({ [POLICY]: RULES });
    const records = [
      { type: "session_meta", payload: { cwd: project.root } },
      { type: "event_msg", payload: { type: "item_completed", item } },
    ];
    project.write("~/.codex/sessions/rollout-a.jsonl", records.map((it) => JSON.stringify(it)).join("\n"));
    const { stdout } = project.run(["replay", "--target", "codex", "--json"]);
    expect(JSON.parse(stdout).totals).toEqual({ allow: 0, ask: 0, deny: 1 });
  });

  test.each([
    ["claude", ["--target", "codex"], /no `[^`]*\.codex.sessions`\n/],
    ["[claude, codex]", [], /\.claude.projects` or `.*\.codex.sessions`/],
    ["opencode", [], /cannot read those of opencode/],
  ])("under `target %s` with %j, says where it looked", (targets, flags, message) => {
    const project = createProject({ [POLICY]: `target ${targets}\n${RULES}` });
    expect(project.run(["replay", ...flags])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
