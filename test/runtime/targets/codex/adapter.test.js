import { describe, expect, test } from "vitest";
import { respond, respondToClaude } from "../../../../compiler/hook/respond.js";
import { rulesFile } from "../../../../compiler/targets/codex/rules.js";
import { memoryHost } from "../../../../runtime/host.js";
import { codex } from "../../../../runtime/targets/codex/adapter.js";
import { askingLine, withoutAsking } from "../../../../runtime/targets/codex/ask.js";
import { copilot } from "../../../../runtime/targets/copilot/adapter.js";
import { bash } from "../../../support/hook.js";
import { engineOf, ROOT, tableOf } from "../../../support/policy.js";

const POLICY = `target [claude, codex]
allow bash "npm test *"
ask bash "git push *"
deny bash "git push *" with "--force" because "No forcing."
allow edit "./**"
ask edit "./ci/**"
deny read ".env"
allow mcp "my-db" "get-*"
ask mcp "my-db" "put"
deny mcp "my-db" "drop-table"
`;

const patch = (...lines) => ({
  tool: "apply_patch",
  input: { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
});
const mcp = (name) => ({ tool: `mcp__my_db__${name}`, input: {} });

describe("what Codex does with a call", () => {
  const engine = engineOf(POLICY);

  test.each([
    [bash("npm test"), "allow"],
    [bash("git -C api push > out"), "ask"],
    [bash("git push origin --force"), "deny"],
    [bash("cat .env"), "deny"],
    [bash("echo x > .codex/hooks.json"), "ask"],
    [bash("rm -r .github"), "ask"],
    [{ tool: "Bash", input: {} }, "deny"],
    [patch("*** Add File: a.ts", "+*** Add File: .env"), "allow"],
    [patch("*** Add File: a.ts", "+a", "  *** Delete File: .env\r"), "deny"],
    [patch("*** Update File: a.ts", "*** Move to: ci/a.yml"), "deny"],
    [patch("*** Update File: .claude/policy.perm"), "deny"],
    [patch(), "deny"],
    [{ tool: "view_image", input: { path: `${ROOT}/.env` } }, "deny"],
    [mcp("get_x"), "allow"],
    [mcp("put"), "deny"],
    [mcp("drop_table"), "deny"],
    [{ tool: "mcp__my-db__drop-table" }, "deny"],
  ])("%j: %s", (call, decision) => {
    const found = engine.decide(call, { target: "codex" });
    expect([found.decision, found.uncovered]).toEqual([decision, undefined]);
  });

  test("what no rule covers stays in the sandbox, or gets Codex's own prompt", () => {
    const decide = (call, it = engine) => it.decide(call, { target: "codex" });
    expect(decide(bash("make"))).toMatchObject({ decision: "allow", uncovered: true });
    expect(decide(mcp("other"))).toMatchObject({ decision: "ask", uncovered: true });
    expect(decide(patch("*** Add File: ../x"))).toMatchObject({ decision: "ask", uncovered: true });
    expect(decide(bash("make"), engineOf(`${POLICY}mode dontAsk`)).decision).toBe("deny");
    expect(decide(mcp("other"), engineOf(`${POLICY}mode bypassPermissions`)).decision).toBe("ask");
    expect(decide(mcp("put")).reason).toContain("Codex cannot ask");
  });

  test("an unknown target is refused", () => {
    expect(() => engine.decide(bash("ls"), { target: "codx" })).toThrow(/unknown target/);
  });
});

test.each([
  ".codex/config.toml",
  ".gemini/settings.json",
  "opencode.jsonc",
  ".github/hooks/a.json",
  ".cursor/hooks.json",
  "base.perm",
])("Claude Code's hook asks before %s is written", (file) => {
  const edit = (path) => engineOf(POLICY).decide({ tool: "Write", input: { file_path: path, content: "" } }).decision;
  expect([edit(file), edit(".github/workflows/a.yml")]).toEqual(["ask", "allow"]);
});

describe("the hook", () => {
  const hookIn = (files, policy = POLICY) => ({
    table: tableOf(policy),
    directory: `${ROOT}/.claude`,
    host: memoryHost(files, ROOT),
  });
  const payload = ({ tool, input }, event = "PreToolUse") => ({
    hook_event_name: event,
    cwd: ROOT,
    tool_name: tool,
    tool_input: input,
  });
  const say = (call, event, hook = hookIn()) => {
    const output = respond(hook, codex, payload(call, event), false);
    return output && JSON.parse(output).hookSpecificOutput;
  };

  test("denies with a reason, asks by changing the line, and is otherwise silent", () => {
    expect(say(bash("git push --force")).permissionDecisionReason).toMatch(/^No forcing\./);
    const built = hookIn({ [`${ROOT}/.codex/rules/permc.rules`]: rulesFile([]).text });
    expect(say(bash("git push")).permissionDecision).toBe("deny");
    expect(say(bash("git push"), "PreToolUse", built).updatedInput).toEqual({
      command: "env PERMC_ASK=1 true && git push",
    });
    expect([say(bash("npm test")), say(bash("make")), say(mcp("other"))]).toEqual(["", "", ""]);
  });

  test("approves only MCP tools, and none over a prompt of the user's own", () => {
    const asked = (call, files) => say(call, "PermissionRequest", hookIn(files));
    expect(asked(mcp("get_x")).decision).toEqual({ behavior: "allow" });
    expect([asked(bash("npm test")), asked(patch("*** Add File: a")), asked(mcp("other"))]).toEqual(["", "", ""]);
    expect(asked(mcp("get_x"), { "/home/user/.codex/config.toml": 'approval_mode = "prompt"' })).toBe("");
  });

  test("a borrowed registration has no say while the target's own runs the hook", () => {
    const own = { [`${ROOT}/.github/hooks/permc.json`]: '["policy.hook.cjs", "--target", "copilot"]' };
    const denies = (files, isBorrowed) =>
      respond(hookIn(files, `${POLICY}target copilot`), copilot, payload(bash("cat .env")), isBorrowed).includes(
        '"deny"',
      );
    expect([denies(own, false), denies(own, true), denies({}, true)]).toEqual([true, false, true]);
    expect(respondToClaude(hookIn(own), payload(bash("cat .env")))).toContain('"deny"');
  });
});

test.each([
  "git push > out",
  "A=1 git push",
  "export A",
  "git push $X",
  "git push HEAD~1",
  "a 'it'\\''s'",
  "a\nb",
  "a &",
  "a && ",
  "a 'b; c'",
])("%j is asked about as one quoted word", (line) => {
  expect(askingLine(line)).toMatch(/^env PERMC_ASK=1 bash -c '/);
  expect(withoutAsking(askingLine(line))).toBe(line);
});
