import { describe, expect, test, vi } from "vitest";
import { withPolicy } from "../../../runtime/sdk/index.js";
import { cwd, fail, never, places, tableOf, TEAM } from "./fixture.js";

const adapt = (policy, options) => withPolicy(tableOf(policy), { cwd, ...options }, places);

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
