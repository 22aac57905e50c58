import { win32 } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { compileRules, loadSettings } from "../../compiler/index.js";
import { createEngine, TableError } from "../../runtime/index.js";
import { createAuthorizer } from "../../runtime/sdk/index.js";
import { virtualDisk } from "../conformance/virtual-disk.js";
import { cwd, fail, places, tableOf, TEAM } from "./sdk/fixture.js";

const bash = (command) => ({ tool: "Bash", input: { command } });
const engineFor = (policy, options) => createEngine(tableOf(policy), { cwd, ...places, ...options });
const decisionsOf = (engine, ...lines) => lines.map((line) => engine.decide(bash(line)).decision);

const tools = {
  run_shell: { kind: "shell", field: "cmd", cwdField: "dir" },
  mcp__files__show: { kind: "read", field: "paths" },
  mcp__files__copy: [
    { kind: "read", field: "from" },
    { kind: "edit", field: "to" },
  ],
  get: { kind: "fetch", field: "address" },
};

describe.for(["", "enforce hook"])("declared tools, with %j", (start) => {
  const POLICY = `${start} ${TEAM} deny read ["./secrets/**", ".env"] allow edit "./src/**" allow fetch "a.test" deny fetch "b.test"`;

  test.for([
    ["run_shell", { cmd: "make" }, "allow"],
    ["run_shell", { cmd: "make deploy" }, "ask"],
    ["run_shell", { cmd: "make && make clean", command: "make" }, "deny"],
    ["run_shell", { cmd: "npm test" }, "ask"],
    ["run_shell", { cmd: "cat key", dir: "secrets" }, "deny"],
    ["run_shell", { cmd: "make", dir: "src" }, "allow"],
    ["run_shell", { cmd: "make", dir: "/opt" }, "ask"],
    ["run_shell", { cmd: "make", dir: "src/../.." }, "ask"],
    ["run_shell", { cmd: "make", dir: "~" }, "ask"],
    ["run_shell", { cmd: "make clean", dir: "/opt" }, "deny"],
    ["mcp__files__show", { paths: "README.md" }, "allow"],
    ["mcp__files__show", { paths: ["README.md", ".env"] }, "deny"],
    ["mcp__files__show", { paths: ["README.md", "/etc/hosts"] }, "ask"],
    ["mcp__files__copy", { from: "README.md", to: "src/a" }, "allow"],
    ["mcp__files__copy", { from: "README.md", to: "src/../a" }, "ask"],
    ["mcp__files__copy", { from: ".env", to: "src/a" }, "deny"],
    ["get", { address: "https://a.test/x" }, "allow"],
    ["get", { address: "https://b.test/x" }, "deny"],
    ["get", { address: "b.test" }, "ask"],
  ])("%s with %j gets %s", ([tool, input, decision]) => {
    const engine = engineFor(POLICY, { tools });
    expect(engine.decide({ tool, input }).decision).toBe(decision);
    expect(engine.explain({ tool, input }).decision).toBe(decision);
  });

  test.for([
    ["run_shell", undefined],
    ["run_shell", { command: "ls" }],
    ["run_shell", { cmd: ["ls", "-l"] }],
    ["run_shell", { cmd: "ls", dir: 7 }],
    ["mcp__files__show", { paths: [] }],
    ["mcp__files__show", { paths: ["a", null] }],
    ["mcp__files__copy", { from: "a", to: " " }],
  ])("%s with %j is denied whatever allows it", ([tool, input]) => {
    const engine = engineFor(`${start} allow tool ["run_shell", "mcp__files__*"]`, { tools });
    expect(engine.decide({ tool, input }, { mode: "bypassPermissions" })).toEqual({
      decision: "deny",
      step: "deny",
      reason: expect.stringContaining("no usable"),
    });
  });

  test.for([
    ["allow", ["allow", "allow", "ask", "deny"]],
    ["ask", ["ask", "ask", "ask", "deny"]],
    ["deny", ["deny", "deny", "deny", "deny"]],
  ])("a rule to %s the tool by name holds too", ([effect, decisions]) => {
    const engine = engineFor(`${POLICY} ${String(effect)} tool "run_shell"`, { tools });
    const decide = (cmd) => engine.decide({ tool: "run_shell", input: { cmd } }).decision;
    expect(["make", "npm test", "make deploy", "make clean"].map(decide)).toEqual(decisions);
  });
});

test("a declared shell is not approved by Claude Code's sandbox, and goes where `bash` goes", () => {
  const { reader } = virtualDisk({
    settings: { user: { sandbox: { enabled: true, autoAllowBashIfSandboxed: true } } },
  });
  const engine = createEngine(loadSettings({ cwd, ...places, reader }).table, { cwd, ...places, tools });
  expect(decisionsOf(engine, "npm test")).toEqual(["allow"]);
  expect(engine.decide({ tool: "run_shell", input: { cmd: "npm test" } }).decision).toBe("ask");
  expect(engineFor("deny bash all", { tools }).removedTools(["run_shell", "get"])).toEqual(["run_shell"]);
});

test.for([
  { kind: "bash", field: "cmd" },
  { kind: "shell" },
  { kind: "shell", field: "cmd", cwd: "dir" },
  "shell",
  null,
])("the declaration %j is refused", (run) => {
  expect(() => engineFor("", { tools: { run } })).toThrow("`tools.run` must be");
});

test.for([
  ["Bash", "command"],
  ["run_shell", "cmd"],
])("an authorizer runs the rewritten search of %s", async ([tool, field]) => {
  const table = tableOf('enforce hook deny read ".env" ask bash "grep -i *"');
  const canUseTool = async () => ({ behavior: "allow", updatedInput: { [field]: "grep -i -r KEY .", limit: 5 } });
  const { authorize } = createAuthorizer(table, { cwd, ...places, tools, canUseTool });
  for (const line of ["grep -r KEY .", "grep -i -r KEY ."]) {
    const { decision, input } = await authorize({ tool, input: { [field]: line, limit: 5 } });
    expect([decision, input]).toEqual(["allow", { [field]: expect.stringMatching(/--exclude.*\.env/), limit: 5 }]);
  }
});

describe("onDecision", () => {
  test("hears each `decide` once, with both contexts", () => {
    const onDecision = vi.fn();
    const engine = engineFor(TEAM, { tools, onDecision, context: { tenant: "acme", plan: "free" } });
    const call = { tool: "run_shell", input: { cmd: "make" } };
    const decision = engine.decide(call, { context: { plan: "paid" } });
    engine.explain(call);
    expect(onDecision.mock.calls).toEqual([[decision, call, { context: { tenant: "acme", plan: "paid" } }]]);
  });

  test("hears only an authorizer's final answer, and denies if it fails", async () => {
    const authorize = (onDecision, line) =>
      createAuthorizer(tableOf(TEAM), { cwd, ...places, onDecision }).authorize(bash(line));
    const onDecision = vi.fn();
    await authorize(onDecision, "make deploy");
    expect(onDecision.mock.calls.map(([{ decision }]) => decision)).toEqual(["deny"]);
    expect((await authorize(async () => fail(), "make")).decision).toBe("deny");
  });
});

test("replacePolicy keeps what was added, and a damaged table changes nothing", () => {
  const engine = engineFor(TEAM);
  engine.addRules(compileRules({ deny: ["Bash(npm publish)"] }));
  engine.addDirectories(["/srv"]);
  engine.replacePolicy(tableOf('allow bash "npm *"'));
  expect(() => engine.replacePolicy({ rules: [] })).toThrow(TableError);
  const decisions = decisionsOf(engine, "make", "make clean", "npm test", "npm publish", "cat /srv/a");
  expect(decisions).toEqual(["ask", "ask", "allow", "deny", "allow"]);
});

test.for(["", "enforce hook"])("addRules keeps a deny that needs the hook, on a policy with %j", (start) => {
  const engine = engineFor(`${start} allow bash "aws *" deny bash "aws iam *"`);
  engine.addRules(tableOf('enforce hook deny bash "aws s3 *" except "aws s3 ls *"'));
  engine.addRules(compileRules({ allow: ["Bash(aws s3 rb x)"] }));
  const decisions = decisionsOf(engine, "aws s3 rb x", "aws s3 ls", "sh -c 'aws iam list-users'");
  expect(decisions).toEqual(["deny", "allow", "deny"]);
});

test("on Windows, the hook expands a glob through native paths", () => {
  const folders = new Map([
    [String.raw`C:\app`, ["keys"]],
    [String.raw`C:\app\keys`, ["a.pem", "b.txt"]],
  ]);
  const readdir = vi.fn((path) => folders.get(win32.resolve(path)) ?? fail());
  const realpath = (path) => path;
  const windows = { cwd: String.raw`C:\app`, home: String.raw`C:\Users\dev`, platform: "win32" };
  const engine = engineFor('enforce hook deny read "a.pem"', { ...windows, host: { readdir, realpath } });
  expect(decisionsOf(engine, "cat keys/a.*", "cat keys/b.*")).toEqual(["deny", "allow"]);
  expect(readdir.mock.calls.flat().filter((path) => !path.startsWith("C:\\"))).toEqual([]);
});
