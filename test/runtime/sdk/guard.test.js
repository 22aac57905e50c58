import { describe, expect, test, vi } from "vitest";
import { loadSettings } from "../../../compiler/index.js";
import { withPolicy } from "../../../runtime/sdk/index.js";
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
