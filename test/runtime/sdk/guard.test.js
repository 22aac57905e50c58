import { describe, expect, test, vi } from "vitest";
import { loadSettings } from "../../../compiler/index.js";
import { createSessionPolicy, withPolicy } from "../../../runtime/sdk/index.js";
import { virtualDisk } from "../../conformance/virtual-disk.js";
import { cwd, fail, never, places, tableOf, TEAM } from "./fixture.js";

const adapt = (policy, options, otherRules) =>
  withPolicy(tableOf(policy), { cwd, ...options }, { ...places, otherRules });
const loaded = (settings) => loadSettings({ cwd, ...places, reader: virtualDisk({ settings }).reader }).table;

function eventOf(command, extra) {
  return {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
    cwd,
    permission_mode: "default",
    ...extra,
  };
}

/** What each PreToolUse hook answers, the policy's first. */
async function answers({ hooks }, event) {
  const outputs = await Promise.all(hooks.PreToolUse.flatMap((matcher) => matcher.hooks).map((hook) => hook(event)));
  return outputs.map((output) => output?.hookSpecificOutput?.permissionDecision);
}

function rewriting(command, permissionDecision) {
  const hookSpecificOutput = { hookEventName: "PreToolUse", updatedInput: { command }, permissionDecision };
  return { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [async () => ({ hookSpecificOutput })] }] } };
}

describe("the PreToolUse callback", () => {
  test("gives the model the author's reason", async () => {
    const [matcher] = adapt(TEAM).hooks.PreToolUse;
    expect(matcher.onFailure).toBe("block");
    expect((await matcher.hooks[0](eventOf("make clean"))).hookSpecificOutput).toEqual({
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: "It takes an hour to rebuild.",
    });
  });

  test.for([
    ["make", "default", undefined],
    ["make deploy", "default", "ask"],
    ["make deploy", "dontAsk", "deny"],
    // Another source's rule may yet allow it.
    ["npm test", "dontAsk", undefined],
    ["make", "newfangled", "deny"],
  ])("answers %s in %s with %s", async ([command, mode, answer]) => {
    expect(await answers(adapt(TEAM), eventOf(command, { permission_mode: mode }))).toEqual([answer]);
  });

  test.for([null, {}, eventOf("make", { tool_input: "make" }), eventOf("make", { tool_name: 7 })])(
    "denies the event %j",
    async (event) => {
      expect(await answers(adapt(TEAM), event)).toEqual(["deny"]);
    },
  );
});

describe("with `enforce hook`", () => {
  const HOOKED = `enforce hook ${TEAM} allow bash "aws *" deny bash "aws *" except "aws s3 ls *"`;
  const LOOP = "while true; do cat notes.txt; make; done";

  test.for([
    ["sh -c 'make clean'", "deny"],
    ["aws s3 rb x", "deny"],
    ["aws s3 ls", "allow"],
    ["make && aws s3 ls | wc -l", "allow"],
    // Claude Code would not look inside these for what its other rules deny.
    ["sh -c 'cat notes.txt; aws s3 ls'", undefined],
    ["if make; then aws s3 ls; fi", undefined],
    ["$TOOL", "ask"],
    [LOOP, undefined],
  ])("%s gets %s", async ([command, answer]) => {
    expect(await answers(adapt(HOOKED), eventOf(command))).toEqual([answer]);
  });

  test.for([
    [{}, "allow"],
    [{ user: { permissions: { deny: ["Read(notes.txt)"] } } }, undefined],
    [{ managed: { allowManagedPermissionRulesOnly: true } }, undefined],
  ])("a loop beside the settings %j gets %s", async ([settings, answer]) => {
    expect(await answers(adapt(HOOKED, {}, loaded(settings)), eventOf(LOOP))).toEqual([answer]);
  });

  test("`observe` changes nothing", async () => {
    expect(await answers(adapt(`enforce hook observe ${TEAM}`), eventOf("sh -c 'make clean'"))).toEqual([undefined]);
  });

  test.for([
    ["npm test", "ask"],
    ["make", undefined],
    ["sh -c 'make clean'", "deny"],
  ])("an approved call that is rewritten to %s gets %s", async ([command, answer]) => {
    expect(await answers(adapt(HOOKED, rewriting(command)), eventOf("aws s3 ls"))).toEqual(["allow", answer]);
  });

  test("a person's edit is judged for the subagent that made the call", async () => {
    const canUseTool = async () => ({ behavior: "allow", updatedInput: { command: "make" } });
    const options = adapt('enforce hook deny bash "make *" when agent = "reviewer"', { canUseTool });
    await answers(options, eventOf("npm test", { agent_id: "a1", agent_type: "reviewer" }));
    await answers(options, eventOf("npm test"));
    const ask = (agentID) =>
      options.canUseTool("Bash", { command: "npm test" }, { agentID, signal: new AbortController().signal });
    expect([(await ask("a1")).behavior, (await ask(undefined)).behavior]).toEqual(["deny", "allow"]);
  });
});

describe("the caller's hooks", () => {
  test("keep their matcher, and may answer nothing", async () => {
    const options = adapt(TEAM, { hooks: { PreToolUse: [{ matcher: "Bash", timeout: 5, hooks: [async () => {}] }] } });
    expect(options.hooks.PreToolUse[1]).toMatchObject({ matcher: "Bash", timeout: 5 });
    expect(await answers(options, eventOf("make"))).toEqual([undefined, undefined]);
  });

  test.for([
    ["make clean", "allow", "deny"],
    ["make deploy", undefined, "ask"],
    ["make deploy", "deny", "deny"],
    ["make deploy", "defer", "defer"],
    ["make test", undefined, undefined],
    ["npm test", "allow", "allow"],
  ])("that rewrite a call to %s with %s end in %s", async ([command, own, answer]) => {
    expect(await answers(adapt(TEAM, rewriting(command, own)), eventOf("make"))).toEqual([undefined, answer]);
  });
});

describe("canUseTool", () => {
  const ask = (canUseTool, command = "make deploy", signal = new AbortController().signal) =>
    adapt(TEAM, { canUseTool }).canUseTool("Bash", { command }, { signal, toolUseID: "1" });

  test.for([
    { behavior: "allow", updatedPermissions: [] },
    { behavior: "deny", message: "No.", interrupt: true },
    null,
  ])("passes on the answer %j", async (answer) => {
    expect(await ask(async () => answer)).toBe(answer);
  });

  test.for([
    ["is missing", undefined, /no `canUseTool`/],
    ["throws", fail, /out of order/],
    ["answers nothing", async () => {}, /`behavior`/],
    [
      "edits it into a denied one",
      async () => ({ behavior: "allow", updatedInput: { command: "make clean" } }),
      /an hour/,
    ],
  ])("denies the call if the caller's %s", async ([, own, message]) => {
    expect(await ask(own)).toEqual({ behavior: "deny", message: expect.stringMatching(message) });
  });

  test("denies on an abort", async () => {
    expect((await ask(never, "make deploy", AbortSignal.timeout(1))).behavior).toBe("deny");
  });

  test("asks nobody about a denied call", async () => {
    const own = vi.fn();
    expect((await ask(own, "make clean")).behavior).toBe("deny");
    expect(own).not.toHaveBeenCalled();
  });
});

const details = { signal: new AbortController().signal };
const approve = async () => ({ behavior: "allow" });
const outputOf = async ({ hooks }, event, at = 0) => (await hooks.PreToolUse[at].hooks[0](event)).hookSpecificOutput;
const adaptWith = (policy, extra, options) => withPolicy(tableOf(policy), { cwd, ...options }, { ...places, ...extra });

describe("a search that would reach a denied file", () => {
  const GUARDED = 'enforce hook deny read ".env"';
  const SEARCH = "grep -r KEY .";
  const narrowed = { command: expect.stringMatching(/--exclude.*\.env/) };

  test.for(["default", "bypassPermissions", "dontAsk", "auto"])("is rewritten in %s", async (mode) => {
    const output = await outputOf(adapt(GUARDED), eventOf(SEARCH, { permission_mode: mode }));
    expect(output.updatedInput).toEqual(narrowed);
  });

  test("is rewritten when a rule asks about it in a worktree", async () => {
    const event = eventOf(`grep -r KEY ${cwd}`, { cwd: `${cwd}/.claude/worktrees/w` });
    const output = await outputOf(adapt('enforce hook deny read "./.env" ask bash "grep *"'), event);
    expect(output).toMatchObject({ permissionDecision: "ask", updatedInput: narrowed });
  });

  test.for(["allow", "ask", undefined])("is rewritten when the caller's hook writes it and answers %s", async (own) => {
    expect((await outputOf(adapt(GUARDED, rewriting(SEARCH, own)), eventOf("ls"), 1)).updatedInput).toEqual(narrowed);
  });

  test.for([
    ["approves it", SEARCH, undefined],
    ["writes it", "npm test", { command: SEARCH }],
  ])("is rewritten when a person %s", async ([, command, updatedInput]) => {
    const decision = { behavior: "allow", updatedInput };
    const answer = async () => ({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } });
    const hooks = { PermissionRequest: [{ hooks: [answer] }] };
    const options = adapt(GUARDED, { canUseTool: async () => decision, hooks });
    const expected = { behavior: "allow", updatedInput: narrowed };
    expect(await options.canUseTool("Bash", { command }, details)).toEqual(expected);
    const output = await options.hooks.PermissionRequest[0].hooks[0](eventOf(command));
    expect(output.hookSpecificOutput.decision).toEqual(expected);
  });
});

describe("a declared tool", () => {
  const tools = { mcp__box__run: { kind: "shell", field: "cmd" } };
  const eventFor = (input, mode = "default") =>
    eventOf("", { tool_name: "mcp__box__run", tool_input: input, permission_mode: mode });

  test.for([
    [{ cmd: "make" }, "default", "allow"],
    [{ cmd: "make deploy" }, "default", "ask"],
    [{ cmd: "make clean" }, "bypassPermissions", "deny"],
    [{ cmd: "npm test" }, "default", undefined],
    [{ cmd: "npm test" }, "dontAsk", undefined],
    [{ command: "make" }, "bypassPermissions", "deny"],
  ])("with %j in %s gets %s", async ([input, mode, answer]) => {
    expect(await answers(adaptWith(TEAM, { tools }), eventFor(input, mode))).toEqual([answer]);
  });

  test("meets the session's other rules", async () => {
    const otherRules = loaded({ user: { permissions: { deny: ["Bash(make)"] } } });
    expect(await answers(adaptWith(TEAM, { tools, otherRules }), eventFor({ cmd: "make" }))).toEqual(["deny"]);
  });
});

describe("onDecision", () => {
  test("hears the policy and then the person, with the context", async () => {
    const heard = [];
    const onDecision = ({ decision, rule }, { input }, { context }) =>
      heard.push([decision, rule?.line, input.command, context]);
    const options = adaptWith(TEAM, { onDecision, context: ({ tool }) => ({ tool }) }, { canUseTool: approve });
    await answers(options, eventOf("make"));
    await answers(options, eventOf("make deploy"));
    await options.canUseTool("Bash", { command: "make deploy" }, details);
    expect(heard).toEqual([
      ["allow", 2, "make", { tool: "Bash" }],
      ["ask", 3, "make deploy", { tool: "Bash" }],
      ["allow", undefined, "make deploy", { tool: "Bash" }],
    ]);
  });

  test.for([{ onDecision: async () => fail() }, { context: fail }, { context: async () => ({}) }])(
    "or a context that fails denies the call: %#",
    async (extra) => {
      expect(await answers(adaptWith(TEAM, extra), eventOf("make"))).toEqual(["deny"]);
    },
  );
});

describe("replacePolicy", () => {
  const start = () =>
    createSessionPolicy(tableOf(TEAM), { cwd, settings: { permissions: { deny: ["Agent"] } } }, places);
  const next = tableOf('deny bash "npm *"');

  test("hands Claude Code the new rules, and takes back the old approvals", async () => {
    const { options, replacePolicy } = start();
    const applyFlagSettings = vi.fn();
    await replacePolicy(next, { applyFlagSettings });
    expect(applyFlagSettings.mock.calls).toEqual([
      [{ permissions: { allow: [], ask: [], deny: ["Bash(npm *)", "Agent"] } }],
    ]);
    expect(await answers(options, eventOf("npm test"))).toEqual(["deny"]);
    expect(await answers(options, eventOf("make"))).toEqual(["ask"]);
    expect(await answers(options, eventOf("ls"))).toEqual([undefined]);
  });

  test("leaves other sources' approvals alone if the new policy drops none", async () => {
    const { options, replacePolicy } = start();
    await replacePolicy(tableOf(`${TEAM} allow bash "tsc"`), { applyFlagSettings: vi.fn() });
    expect(await answers(options, eventOf("npm test"))).toEqual([undefined]);
  });

  test("takes back the old approvals even if Claude Code refuses the new rules", async () => {
    const { options, replacePolicy } = start();
    await expect(replacePolicy(next, { applyFlagSettings: fail })).rejects.toThrow("out of order");
    expect(await answers(options, eventOf("make"))).toEqual(["ask"]);
  });

  test("holds in a mode that the new policy disables", async () => {
    const { options, replacePolicy } = start();
    await replacePolicy(tableOf("disable bypassPermissions"), { applyFlagSettings: vi.fn() });
    expect(await answers(options, eventOf("make", { permission_mode: "bypassPermissions" }))).toEqual(["ask"]);
  });

  test.for([{ rules: [] }, tableOf("set sandbox.enabled = true")])(
    "keeps the old policy for a table that cannot be applied: %#",
    async (table) => {
      const { options, replacePolicy } = start();
      await expect(replacePolicy(table, { applyFlagSettings: vi.fn() })).rejects.toThrow(/table|start a new one/);
      expect(await answers(options, eventOf("make clean"))).toEqual(["deny"]);
    },
  );
});
