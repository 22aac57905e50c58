import { readdirSync } from "node:fs";
import { parse } from "smol-toml";
import { expect, test, vi } from "vitest";
import { compileFile } from "../../../../compiler/cli/policy-file.js";
import { planBuild } from "../../../../compiler/project/build/plan.js";
import { writeFiles } from "../../../../compiler/project/build/write-files.js";
import { entryReader } from "../../../../compiler/project/replay/records.js";
import { gemini } from "../../../../compiler/targets/gemini/target.js";
import { memoryHost } from "../../../../runtime/host.js";
import { argumentsText } from "../../../../runtime/targets/gemini/own-rules.js";
import { ROOT, tableOf } from "../../../support/policy.js";
import { createProject } from "../../../support/project.js";

const RULES = `allow bash "npm test *"
allow edit "./**"
ask bash "git push *"
deny bash "git push *" with ["-f", "--force"] because 'Say "no"\\'
deny bash ["aws * --force", "make clean"]
deny bash "rm *" except "rm a"
deny read [".env", "./secrets/**", "build/"]
allow fetch "*.ok.test"
deny fetch "bad.ok.test"
`;

function rulesOf(source, scope = "project") {
  const table = tableOf(`target gemini\n${source}`);
  const context = { scope, root: ROOT, host: memoryHost(), table, rules: table.hook.rules, hookFile: `${ROOT}/h` };
  return parse(gemini.exporter.export(context).files[0].text).rule;
}

/** The decision of the first rule that matches. Denies are written first, and ties go to the earlier rule. */
function firstMatch(rules, tool, input) {
  return rules.find(({ toolName, commandRegex, argsPattern = `\\x00"command":"(?:${commandRegex})` }) => {
    const regex = new RegExp(argsPattern.replace("(?i)", ""), argsPattern.includes("(?i)") ? "i" : "");
    return [toolName].flat().includes(tool) && regex.test(argumentsText(input));
  })?.decision;
}

const LINKS = "/home/a.b/.gemini/permc-approved";

test.each([
  ["run_shell_command", { command: "git push origin -f" }, "deny"],
  ["run_shell_command", { command: "git push && rm -f a", description: "a -f" }, "ask_user"],
  ["run_shell_command", { command: "git pushy" }, undefined],
  ["run_shell_command", { command: "aws s3 rb a --force" }, "deny"],
  ["run_shell_command", { command: "aws s3 ls; echo --force" }, undefined],
  ["run_shell_command", { command: "make clean" }, "deny"],
  ["run_shell_command", { command: "make clean all" }, undefined],
  ["run_shell_command", { command: "rm a" }, undefined],
  ["run_shell_command", { command: "npm test .env" }, undefined],
  ["run_shell_command", { command: "npm test", dir_path: `${LINKS}/run/s-1` }, "allow"],
  ["run_shell_command", { command: "npm test", dir_path: `${LINKS}/run/s-1/../../../../app` }, undefined],
  ["run_shell_command", { command: "npm test", description: `\0"dir_path":"${LINKS}/run/s-1"\0` }, undefined],
  ["run_shell_command", { command: "cat .env" }, "ask_user"],
  ["run_shell_command", { command: 'grep a "./secrets/b"' }, "ask_user"],
  ["run_shell_command", { command: "cat a.env" }, undefined],
  ["run_shell_command", { command: "grep .env a", dir_path: `${LINKS}/run/s-1` }, "allow"],
  ["read_file", { file_path: "/app/api/.ENV" }, "deny"],
  ["read_file", { file_path: ".env.example" }, undefined],
  ["read_file", { file_path: "api/build/a" }, "deny"],
  ["read_file", { file_path: "/build/app/a" }, undefined],
  ["replace", { file_path: "./secrets/a" }, "deny"],
  ["write_file", { file_path: "src/secrets/a" }, undefined],
  ["write_file", { file_path: `${LINKS}/edit/s-1/a` }, "allow"],
  ["write_file", { file_path: `${LINKS}/edit/s-1/%2e%2e%2fa` }, undefined],
  ["write_file", { file_path: `${LINKS}/run/s-1/.gemini/permc-approved/edit/s-1/a` }, undefined],
  ["write_file", { file_path: ".gemini/permc-approved/run/s-1/.gemini/permc-approved/edit/s-1/a" }, undefined],
  ["web_fetch", { prompt: "Read https://a.ok.test/b now" }, "allow"],
  ["web_fetch", { prompt: "Read https://bad.ok.test" }, "deny"],
  ["web_fetch", { prompt: "https://other.test/? https://a.ok.test/" }, undefined],
  ["web_fetch", { prompt: "https://a.ok.test@other.test/" }, undefined],
  ["web_fetch", { prompt: "https://a.ok.test/", url: "https://other.test/" }, undefined],
])("the rules alone, on %s %j: %s", (tool, input, decision) => {
  expect(firstMatch(rulesOf(RULES), tool, input)).toBe(decision);
});

test("only a deny outranks the user's rules, and Gemini refuses no pattern", () => {
  const rules = ["project", "user"].flatMap((scope) => rulesOf(`use std/guard\n${RULES}`, scope));
  expect(rules.filter(({ decision, priority }) => priority !== (decision === "deny" ? 999 : 0))).toEqual([]);
  const patterns = rules.map((it) => it.commandRegex ?? it.argsPattern ?? "");
  expect(patterns.filter((it) => /\([^)]*[*+?{].*\)[*+?{]/.test(it))).toEqual([]);
});

test("writes no allow that a rule left to the hook could stop", () => {
  const allowed = (source) =>
    rulesOf(source).flatMap((it) => (it.decision === "allow" && !it.argsPattern ? (it.mcpName ?? it.toolName) : []));
  const allows = 'allow mcp "db"\nallow mcp "git" "log"\nallow fetch all\n';
  expect(allowed(`${allows}deny mcp "db" "drop"`).sort()).toEqual(["db", "mcp_git_log", "web_fetch"]);
  expect(allowed(`${allows}deny mcp "db" "drop*"\nask fetch "*.a.test" except "b.a.test"`)).toEqual(["mcp_git_log"]);
});

test.each([
  ["project", ".gemini/permc.toml"],
  ["user", ".gemini/policies/permc.toml"],
])("a %s build merges into the settings, and removing it restores them", (scope, rules) => {
  const project = createProject();
  vi.stubEnv("HOME", project.home);
  vi.stubEnv("GEMINI_CLI_HOME", "");
  vi.stubEnv("CLAUDE_CONFIG_DIR", "");
  const at = (file) => (scope === "user" ? `~/${file}` : file);
  const build = (targets) => {
    project.write(at(".claude/policy.perm"), `target ${targets}\nenforce hook\nask bash "git push *"\n`);
    const plan = planBuild(compileFile(project.path(at(".claude/policy.perm")), scope));
    writeFiles(plan.changes, plan.basis);
    return plan.changes;
  };
  const settings = JSON.stringify({ policyPaths: ["own.toml"], hooks: { AfterAgent: [{ hooks: [] }] } }, null, 2);
  const own = settings.replace("{", "{\n  // mine").replaceAll("\n", "\r\n");
  project.write(at(".gemini/settings.json"), own);
  build("[claude, gemini]");
  expect(project.read(at(".gemini/settings.json"))).toMatch(
    /mine[^]*own\.toml[^]*~\/\.gemini\/policies[^]*--target gemini/,
  );
  expect(project.read(at(rules))).toContain("git push");
  expect(build("[claude, gemini]")).toEqual([]);
  build("claude");
  expect(project.read(at(".gemini/settings.json"))).toBe(own);
  expect(readdirSync(project.path(at(".gemini")))).toEqual(["settings.json"]);
});

test("reads each call of a transcript once, as the model made it", () => {
  const message = (...toolCalls) => ({ id: "m", type: "gemini", content: "", toolCalls });
  const call = { id: "1", name: "run_shell_command", args: { command: "ls" }, status: "scheduled" };
  const opening = "<session_context>\n- **Workspace Directories:**\n  - /home/a b\n- **Directory Structure:**";
  const read = entryReader();
  const entries = [
    { sessionId: "s", projectHash: "h", kind: "main" },
    { type: "user", content: [{ text: opening }] },
    message(call),
    message({ ...call, args: { command: "ls", dir_path: `${LINKS}/run/s-1` }, status: "success" }),
    message({ id: "2", name: "mcp_my_db_get", args: {}, status: "cancelled", displayName: "get (my_db MCP Server)" }),
    { $patch: { removeIds: ["m"] } },
  ].map((record) => read(JSON.stringify(record)));
  expect(entries.flatMap(({ cwd, calls }) => calls.map((it) => [it.target, cwd, it.call]))).toEqual([
    ["gemini", "/home/a b", { tool: "Bash", input: { command: "ls" } }],
    ["gemini", "/home/a b", { tool: "mcp__my_db__get", input: {} }],
  ]);
});
