import { afterEach, describe, expect, test, vi } from "vitest";
import { loadSettings } from "../../../compiler/index.js";
import { createAuthorizer } from "../../../runtime/sdk/index.js";
import { virtualDisk } from "../../conformance/virtual-disk.js";
import { cwd, fail, never, places, tableOf, TEAM } from "./fixture.js";

const table = tableOf(TEAM);
const approve = () => ({ behavior: "allow" });
const rewrite = (command, decision) => () => ({ updatedInput: { command }, decision });

function authorize(command, options, turn) {
  return createAuthorizer(table, { cwd, ...places, ...options }).authorize({ tool: "Bash", input: { command } }, turn);
}

afterEach(() => vi.restoreAllMocks());

describe("the rules", () => {
  test("settle a call without the callback", async () => {
    const canUseTool = vi.fn(approve);
    expect(await authorize("make", { canUseTool })).toMatchObject({ decision: "allow", input: { command: "make" } });
    expect(await authorize("make clean", { canUseTool })).toMatchObject({ decision: "deny", rule: { line: 4 } });
    expect(await authorize("npm test", { canUseTool, mode: "dontAsk" })).toMatchObject({ decision: "deny" });
    expect(canUseTool).not.toHaveBeenCalled();
  });

  test("use the call's mode before the authorizer's", async () => {
    expect((await authorize("npm test", { mode: "bypassPermissions" })).decision).toBe("allow");
    expect((await authorize("npm test", { mode: "bypassPermissions" }, { mode: "default" })).decision).toBe("deny");
    expect((await authorize("make", {}, { mode: "careful" })).reason).toMatch(/unknown mode/);
  });

  test("deny what is no call", async () => {
    expect((await createAuthorizer(table, { cwd, ...places }).authorize(null)).decision).toBe("deny");
  });
});

describe("canUseTool", () => {
  test("is told why it is asked", async () => {
    const canUseTool = vi.fn(approve);
    expect(await authorize("make deploy", { canUseTool })).toMatchObject({ decision: "allow", step: "callback" });
    const details = expect.objectContaining({ decisionReason: "It reaches customers." });
    expect(canUseTool).toHaveBeenCalledWith("Bash", { command: "make deploy" }, details);
  });

  test.for([
    ["is missing", undefined, /no `canUseTool`/],
    ["denies", () => ({ behavior: "deny", message: "Not today." }), /^Not today\.$/],
    ["throws", fail, /`canUseTool` failed.*out of order/],
    ["answers nothing", () => {}, /`behavior`/],
    ["answers true", () => true, /`behavior`/],
    ["edits it into a denied one", () => ({ behavior: "allow", updatedInput: { command: "make clean" } }), /an hour/],
    ["gives an input that is no object", () => ({ behavior: "allow", updatedInput: "ls" }), /not an object/],
  ])("denies the call if it %s", async ([, canUseTool, reason]) => {
    expect(await authorize("npm test", { canUseTool })).toMatchObject({
      decision: "deny",
      reason: expect.stringMatching(reason),
    });
  });

  test("may edit the call", async () => {
    const input = { command: "make deploy staging" };
    const canUseTool = () => ({ behavior: "allow", updatedInput: input });
    expect(await authorize("make deploy", { canUseTool })).toMatchObject({ decision: "allow", input });
  });
});

describe("hooks", () => {
  const answers = (decisions) => decisions.map((decision) => () => ({ decision, reason: `said ${decision}` }));

  test.for([
    ["npm test", ["allow"], "allow", "hook"],
    ["make clean", ["allow"], "deny", "deny"],
    ["make deploy", ["allow"], "allow", "callback"],
    ["make", ["ask", "allow"], "allow", "callback"],
    ["make", ["allow", "deny", "ask"], "deny", "hook"],
    ["make", [undefined], "allow", "allow"],
  ])("%s with the answers %j", async ([command, given, decision, step]) => {
    expect(await authorize(command, { hooks: answers(given), canUseTool: approve })).toMatchObject({
      decision,
      step,
    });
  });

  test("give their own reason", async () => {
    expect((await authorize("make", { hooks: answers(["deny"]) })).reason).toBe("said deny");
  });

  test("have a rewritten input judged, by the rules and by later hooks", async () => {
    const later = vi.fn();
    expect((await authorize("make", { hooks: [rewrite("make clean", "allow"), later] })).step).toBe("deny");
    expect(later.mock.calls[0][0].input).toEqual({ command: "make clean" });
    expect(await authorize("npm test", { hooks: [rewrite("make test")] })).toMatchObject({
      decision: "allow",
      input: { command: "make test" },
    });
  });

  test("do not carry an approval over to another input", async () => {
    expect((await authorize("make", { hooks: [...answers(["allow"]), rewrite("npm test")] })).decision).toBe("deny");
  });

  test.for([fail, () => "deny", () => ({ decision: "block" }), () => ({ hookSpecificOutput: {} })])(
    "deny when they throw or answer in another shape (%#)",
    async (hook) => {
      expect(await authorize("make", { hooks: [hook] })).toMatchObject({ decision: "deny", step: "hook" });
    },
  );
});

describe("the classifier", () => {
  const inAuto = (command, classifier) => authorize(command, { mode: "auto", classifier, canUseTool: approve });

  test("answers what no rule settles", async () => {
    const verdict = { decision: "deny", reason: "Too broad." };
    expect(await inAuto("npm test", () => verdict)).toMatchObject({ ...verdict, classifier: true });
    expect(await inAuto("npm test", () => ({ decision: "allow" }))).toMatchObject({ decision: "allow", step: "mode" });
  });

  test("leaves ask rules, and what it is unsure of, to a person", async () => {
    expect((await inAuto("make deploy", fail)).step).toBe("callback");
    expect((await inAuto("npm test", () => ({ decision: "ask" }))).step).toBe("callback");
    expect((await inAuto("npm test", undefined)).step).toBe("callback");
  });

  test.for([fail, () => {}, () => ({ decision: "yes" })])("denies when it fails (%#)", async (classifier) => {
    expect((await inAuto("npm test", classifier)).reason).toMatch(/^the classifier failed/);
  });
});

describe("an abort", () => {
  const aborted = { decision: "deny", reason: "the call was aborted" };

  test("denies even an allowed call", async () => {
    expect(await authorize("make", {}, { signal: AbortSignal.abort() })).toMatchObject(aborted);
  });

  test.for([{ hooks: [never] }, { mode: "auto", classifier: never }, { canUseTool: never }])(
    "ends the wait for %o",
    async (options) => {
      const controller = new AbortController();
      setImmediate(() => controller.abort());
      expect(await authorize("npm test", options, { signal: controller.signal })).toMatchObject(aborted);
    },
  );
});

test.for([
  [{ allowedTools: ["Read"], canUseTool: approve }, 1],
  [{ mode: "bypassPermissions", canUseTool: approve }, 1],
  [{ allowedTools: ["Bash(ls *)"], mode: "acceptEdits", canUseTool: approve }, 0],
  [{ settings: { permissions: { allow: ["Read"] } }, canUseTool: approve }, 0],
  [{ allowedTools: ["Read"], mode: "bypassPermissions" }, 0],
])("%j draws %i warnings of a shadowed callback", ([options, count]) => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const loaded = loadSettings({ cwd, ...places, ...options, reader: virtualDisk({}).reader });
  createAuthorizer(loaded.table, { cwd, ...places, ...options });
  expect(warn.mock.calls.map(([, { code }]) => code)).toEqual(Array(count).fill("CLAUDE_SDK_CAN_USE_TOOL_SHADOWED"));
});
