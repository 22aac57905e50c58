import { expect, test } from "vitest";
import { compileRules } from "../../compiler/targets/claude/compile-rules.js";
import { createEngine, subagentMode } from "../../runtime/index.js";
import { nativeEngine, PLACES, read, write } from "../support/native.js";

const search = { tool: "WebSearch", input: { query: "x" } };
const bash = (command) => ({ tool: "Bash", input: { command } });

test.for([
  null,
  "Read",
  [],
  {},
  { tool: "" },
  { tool: 1 },
  { tool: "Read", input: "x" },
  { tool: "Read", input: null },
])("denies the malformed call %j in any mode", (call) => {
  expect(nativeEngine({ allow: ["Read"] }).decide(call, { mode: "bypassPermissions" }).decision).toBe("deny");
});

test.for([
  ["Read", { file_path: 1 }],
  ["Write", {}],
  ["Grep", { path: ["/etc"] }],
  ["NotebookEdit", { file_path: "a.ipynb" }],
  ["WebFetch", { url: "not a url" }],
])("does not approve %s with %j", ([tool, input]) => {
  expect(nativeEngine({ allow: [tool] }).decide({ tool, input }, { mode: "bypassPermissions" }).decision).toBe("ask");
});

test("lists the tools that a bare deny removes", () => {
  const engine = nativeEngine({ deny: ["Bash(*)", "Task", "mcp__db", "Read(.env)", "End*"] });
  const names = ["Bash", "Monitor", "Agent", "mcp__db__query", "mcp__dbx__query", "Read", "EndConversation"];
  expect(engine.removedTools(names)).toEqual(["Bash", "Monitor", "Agent", "mcp__db__query"]);
});

test("takes rules and directories while it runs", () => {
  const engine = nativeEngine({ deny: ["Bash(make clean)"] });
  engine.addRules(compileRules({ allow: ["Bash(make *)"] }));
  engine.addRules(compileRules({ deny: ["Read(*.csv)"] }));
  engine.addDirectories(["/srv"]);
  const calls = [bash("make all"), bash("make clean"), read("/srv/a.txt"), read("/srv/a.csv")];
  expect(calls.map((call) => engine.decide(call).decision)).toEqual(["allow", "deny", "allow", "deny"]);
});

test("where only managed rules count, added rules can restrict but not allow", () => {
  const settings = { permissions: {}, allowManagedPermissionRulesOnly: true };
  const engine = createEngine({ ...compileRules({}), settings }, PLACES);
  engine.addRules(compileRules({ allow: ["WebSearch"], deny: ["Read(.env)"] }));
  expect([search, read(".env")].map((call) => engine.decide(call).decision)).toEqual(["ask", "deny"]);
});

test("a malformed deny rule is an error, not a gap", () => {
  expect(() => compileRules({ deny: ["Bash(rm *"] })).toThrow("malformed deny rule `Bash(rm *`");
});

test.for([
  ["a read inside", read("a"), { decision: "allow" }],
  ["an edit inside", write("a"), { decision: "allow" }],
  ["a narrow allow rule", bash("make all"), { decision: "allow" }],
  ["an interpreter's allow rule", bash("python x.py"), { decision: "ask", classifier: true }],
  ["a script runner's allow rule", bash("npm run x"), { decision: "ask", classifier: true }],
  ["a protected path", write(".git/config"), { decision: "ask", classifier: true }],
  ["an ask rule", search, { decision: "ask" }],
])("auto mode and %s", ([, call, expected]) => {
  const engine = nativeEngine({ allow: ["Bash(make *)", "Bash(python *)", "Bash(npm run:*)"], ask: ["WebSearch"] });
  const { decision, classifier } = engine.decide(call, { mode: "auto" });
  expect({ decision, classifier }).toEqual(expected);
});

test("a disabled mode is the default one", () => {
  const engine = nativeEngine({ disableAutoMode: "disable", disableBypassPermissionsMode: "disable" });
  const modes = ["auto", "bypassPermissions", "manual"].map((mode) => engine.explain(search, { mode }).mode);
  expect(modes).toEqual(["default", "default", "default"]);
  expect(() => engine.decide(search, { mode: "yolo" })).toThrow("unknown mode `yolo`");
});

test.for([
  ["plan", undefined, "plan"],
  ["default", "dontAsk", "dontAsk"],
  ["plan", "manual", "default"],
  ["default", "bypassPermissions", "bypassPermissions"],
  ["acceptEdits", "plan", "acceptEdits"],
  ["bypassPermissions", "default", "bypassPermissions"],
  ["auto", "plan", "auto"],
])("under %s, a subagent that asks for %s runs in %s", ([parent, own, mode]) => {
  expect(subagentMode(parent, own)).toBe(mode);
});

test("a subagent cannot ask for a disabled mode", () => {
  const settings = { permissions: { disableBypassPermissionsMode: "disable" } };
  expect(subagentMode("plan", "bypassPermissions", settings)).toBe("plan");
});

test("a wrong option is refused, and never taken for an answer", () => {
  const table = compileRules({});
  expect(() => createEngine(table, {})).toThrow("`cwd`");
  expect(() => createEngine(table, PLACES).decide(search, { hook: "Deny" })).toThrow("`hook` must be");
});

test.for(["make <2>&1", "make <<<2>&1", "make <1<a", "make <<\\"])(
  "no pattern approves %s, which only the parser accepts",
  (command) => {
    expect(createEngine(compileRules({ allow: ["Bash(make *)"] }), PLACES).decide(bash(command)).decision).toBe("ask");
  },
);
