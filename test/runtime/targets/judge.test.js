/* What must be alike in every adapter. Each call goes to the hook as its target sends it, and to the engine. */
import { describe, expect, test } from "vitest";
import { respond } from "../../../compiler/hook/respond.js";
import { createEngineAt } from "../../../runtime/engine.js";
import { memoryHost, placesOn } from "../../../runtime/host.js";
import { adapterOf } from "../../../runtime/targets/adapters.js";
import { ROOT, tableOf } from "../../support/policy.js";

const FILES = { [`${ROOT}/api/a.ts`]: "", [`${ROOT}/bare/HEAD`]: "", [`${ROOT}/notes.txt`]: "", "/opt/p/Makefile": "" };

function guard(target, rules) {
  const [table, host] = [tableOf(`target ${target}\n${rules}`), memoryHost(FILES, ROOT)];
  const engine = createEngineAt(table, placesOn(host, { cwd: ROOT }));
  const hook = { table, host, directory: `${ROOT}/.claude` };
  return {
    decide: (tool, input, options) => engine.decide({ tool, input }, { target, ...options }),
    say: (payload) => JSON.parse(respond(hook, adapterOf(target), payload, false) || "{}"),
  };
}

describe("a command in a folder that the call chose is approved only if a `cd` to it would be", () => {
  const RULES = 'allow bash ["make *", "git status *"]';
  const CASES = [
    ["make install", `${ROOT}/api`, "allow"],
    ["git status", `${ROOT}/api`, "allow"],
    ["make install", "/opt/p", "ask"],
    ["make install", "../p", "ask"],
    ["git status", `${ROOT}/bare`, "ask"],
  ];

  test.each(CASES)("%s in %s: %s", (command, cwd, expected) => {
    const cursor = (payload) => guard("cursor", RULES).say(payload).permission;
    const found = {
      cd: guard("cursor", RULES).decide("Bash", { command: `cd ${cwd} && ${command}` }).decision,
      cursor: cursor({ hook_event_name: "beforeShellExecution", command, cwd }),
      cursorTool: cursor({ tool_name: "Shell", tool_input: { command, working_directory: cwd }, cwd: ROOT }),
      cursorCwd: cursor({ tool_name: "Shell", tool_input: { command, cwd }, cwd: ROOT }),
      cursorEngine: guard("cursor", RULES).decide("Shell", { command, working_directory: cwd }).decision,
      copilot: guard("copilot", RULES).decide("bash", { command }, { cwd }).decision,
      gemini: guard("gemini", RULES).decide("run_shell_command", { command, dir_path: cwd }).decision,
      opencode: guard("opencode", RULES).decide("bash", { command, workdir: cwd }).decision,
      codex: guard("codex", RULES).decide("Bash", { command }, { cwd }).uncovered ? "ask" : "allow",
    };
    expect(Object.entries(found).filter(([, decision]) => decision !== expected)).toEqual([]);
  });

  test.each([
    ['directory "/opt/p"', "/opt/p"],
    ['allow tool "Bash"', "/opt/p"],
    ['deny bash "cd *"', `${ROOT}/api`],
  ])("under %s, one in %s is still approved", (rule, cwd) => {
    const payload = { hook_event_name: "beforeShellExecution", command: "make install", cwd };
    expect(guard("cursor", `${RULES}\n${rule}`).say(payload).permission).toBe("allow");
  });
});

describe("each target's own tools meet the rules for subagents, skills and hosts", () => {
  const RULES = 'deny agent ["explorer", "general-purpose"]\ndeny skill "deploy"\ndeny fetch "bad.test"';
  const URL = "https://bad.test/a";

  test.each([
    ["codex", "spawn_agent", { agent_type: "explorer" }],
    ["codex", "spawn_agent", { agent_type: " default " }],
    ["codex", "collaborationspawn_agent", { task_name: "a", message: "b" }],
    ["codex", "webrun", { search_query: [{ q: "a" }], open: [{ ref_id: "https://ok.test" }, { ref_id: URL }] }],
    ["codex", "webrun", { find: [{ ref_id: URL, pattern: "a" }], response_length: "short" }],
    ["gemini", "invoke_agent", { agent_name: "explorer" }],
    ["gemini", "activate_skill", { name: "deploy" }],
    ["gemini", "web_fetch", { prompt: `Read ${URL}` }],
    ["copilot", "task", { agent_type: "explorer" }],
    ["copilot", "skill", { skill: "deploy" }],
    ["copilot", "web_fetch", { url: URL }],
    ["opencode", "task", { subagent_type: "explorer" }],
    ["opencode", "subagent", { agent: "explorer" }],
    ["opencode", "skill", { name: "deploy" }],
    ["opencode", "skill", { id: "deploy" }],
    ["opencode", "webfetch", { url: URL }],
    ["cursor", "Task", { subagent_type: "generalPurpose" }],
  ])("%s: %s %j is denied", (target, tool, input) => {
    expect(guard(target, RULES).decide(tool, input)).toMatchObject({ decision: "deny", rule: { effect: "deny" } });
  });

  test.each([
    [RULES, "spawn_agent", { agent_type: "worker" }, "allow"],
    [RULES, "webrun", { open: [{ ref_id: "https://ok.test" }] }, "allow"],
    ["deny agent all", "spawn_agent", { agent_type: "worker" }, "deny"],
    ["ask agent all", "collaborationspawn_agent", {}, "deny"],
    ["deny fetch all", "webrun", { open: [{ ref_id: "turn0search0" }] }, "deny"],
    [RULES, "webrun", { open: [{ ref_id: "turn0search0" }] }, "deny"],
    [RULES, "webrun", { click: [{ ref_id: "https://ok.test", id: 0 }] }, "deny"],
    ["deny agent all", "webrun", { open: [{ ref_id: "turn0search0" }] }, "allow"],
    ['ask fetch "bad.test"', "webrun", { open: [{ ref_id: URL }] }, "deny"],
    ['deny tool "WebSearch"', "webrun", { search_query: [{ q: "a" }] }, "deny"],
  ])("under %j, Codex's hook and the engine agree on %s %j: %s", (rules, tool_name, tool_input, expected) => {
    const { decide, say } = guard("codex", rules);
    const said = say({ tool_name, tool_input }).hookSpecificOutput?.permissionDecision ?? "allow";
    expect([said, decide(tool_name, tool_input).decision]).toEqual([expected, expected]);
  });
});

describe("with a target's prompts turned off", () => {
  const mode = "bypassPermissions";
  const SENDS = `deny bash all that sends when mode = ${mode}`;
  const upload = { command: "curl -d x https://a.test" };
  const codexSays = (rules, tool_name, tool_input, fields) =>
    guard("codex", rules).say({ tool_name, tool_input, permission_mode: mode, ...fields }).hookSpecificOutput;

  test.each([
    [SENDS, mode, "deny"],
    [SENDS, "default", "allow"],
    [`${SENDS}\ndisable ${mode}`, mode, "deny"],
    ["mode dontAsk", mode, "deny"],
    [`mode dontAsk\nallow bash "curl *" when mode = ${mode}`, mode, "deny"],
    [`deny bash "curl *" when mode != ${mode}`, mode, "deny"],
  ])("under %j and %s, Codex's hook and the engine agree: %s", (rules, reported, expected) => {
    const said = codexSays(rules, "Bash", upload, { permission_mode: reported })?.permissionDecision ?? "allow";
    const options = reported === mode ? { mode } : {};
    expect([said, guard("codex", rules).decide("Bash", upload, options).decision]).toEqual([expected, expected]);
  });

  test("Codex's mode approves nothing", () => {
    const rules = `allow mcp "db" when mode = ${mode}`;
    expect(codexSays(rules, "mcp__db__get", {}, { hook_event_name: "PermissionRequest" })).toBeUndefined();
    expect(guard("codex", rules).decide("mcp__db__get", {}, { mode }).decision).toBe("ask");
  });

  test.each(["", ` when mode = ${mode}`, ` when mode != ${mode}`])("a search leaves out a file denied%s", (when) => {
    const { updatedInput } = codexSays(`deny read "notes.txt"${when}`, "Bash", { command: "grep -r a ." });
    expect(updatedInput.command.match(/--exclude\S*notes/g)).toHaveLength(1);
  });

  test.each([
    ["gemini", "allow"],
    ["opencode", "allow"],
    ["copilot", "ask"],
    ["cursor", "ask"],
  ])("%s does not tell the hook, so no rule for that mode is cited: %s", (target, decision) => {
    for (const rules of [SENDS, `allow bash "curl *" when mode = ${mode}`])
      expect(guard(target, rules).decide("Bash", upload, { mode })).toMatchObject({ decision, uncovered: true });
  });
});
