import { expect, test } from "vitest";
import { compileRules } from "../../../../compiler/targets/claude/compile-rules.js";
import { createEngine } from "../../../../runtime/index.js";
import { bash, engineInWorld } from "../../../support/hook.js";
import { ROOT, tableOf } from "../../../support/policy.js";

const RULES = 'allow bash "make *" deny bash "git push *" with "-f" because "No." ask bash "npm publish *"';
const engine = engineInWorld(`enforce hook ${RULES}`);
const answer = (command, options) => engine.hookAnswer(bash(command), options)?.decision;

test("denies where Claude Code would mishandle an ask", () => {
  expect(answer("$X", { mode: "bypassPermissions" })).toBe("ask");
  expect(answer("$X", { mode: "dontAsk" })).toBe("deny");
  expect(answer("sh -c 'npm publish' > .git/config", { mode: "bypassPermissions" })).toBe("deny");
});

test("never approves in auto, or against managed-only rules", () => {
  expect(answer("(make a)")).toBe("allow");
  expect(answer("(make a)", { mode: "auto" })).toBeUndefined();
  const table = tableOf(`enforce hook ${RULES}`);
  const settings = { ...table.settings, allowManagedPermissionRulesOnly: true };
  const decide = (scope) => createEngine({ ...table, settings, scope }, { cwd: ROOT }).hookAnswer(bash("(make a)"));
  expect([decide("project")?.decision, decide("managed")?.decision]).toEqual([undefined, "allow"]);
});

test("the strictest hook wins", () => {
  expect(engine.decide(bash("(make a)"), { hook: "ask" }).decision).toBe("ask");
  expect(engine.decide(bash("git -C x push -f"), { hook: "allow" }).decision).toBe("deny");
});

test("names the native rule where that decides alike, and otherwise the hook's parts", () => {
  expect(engine.decide(bash("git push -f"))).toMatchObject({ step: "deny", rule: { native: "Bash(git push -f)" } });
  expect(engine.explain(bash("make a; sh -c 'git push -uf'"))).toMatchObject({
    step: "hook",
    reason: "No.",
    parts: [
      { kind: "allowed", text: "make a" },
      { kind: "denied", text: "sh -c 'git push -uf'", start: 8 },
    ],
  });
});

test("an observer answers, and the decision does not heed it", () => {
  const observer = engineInWorld(`enforce hook observe ${RULES}`);
  const call = bash("git -C x push -f");
  expect([observer.hookAnswer(call).decision, observer.decide(call).decision]).toEqual(["deny", "ask"]);
});

test("`when agent` tells subagents apart", () => {
  const guarded = engineInWorld('enforce hook allow bash "make *" deny bash "make *" when agent = "review*"');
  const decide = (agent) => guarded.decide(bash("make a"), { agent }).decision;
  expect(["reviewer", "builder", undefined].map(decide)).toEqual(["deny", "allow", "allow"]);
});

test("rules that are added while running reach the hook", () => {
  const running = engineInWorld('enforce hook allow bash "make *"');
  running.addRules(compileRules({ deny: ["Bash(make b *)"] }));
  const decide = (command) => running.hookAnswer(bash(command))?.decision;
  expect(["(make a)", "for t in a b; do make $t; done", "(make $X)"].map(decide)).toEqual(["allow", "deny", "ask"]);
});

test("git is not approved in what may be another repository", () => {
  const nested = engineInWorld("enforce hook", { "vendor/pkg/HEAD": "" });
  expect(nested.decide(bash("(cd src && git status)")).decision).toBe("allow");
  expect(nested.decide(bash("(cd vendor/pkg/src && git status)")).decision).toBe("ask");
});

test("a rule of the hook's that is written through a symlink holds where the link leads", () => {
  const linked = engineInWorld(
    'enforce hook mode bypassPermissions deny edit "./link-other/**" except "./link-other/src/**"',
  );
  const decide = (file) => linked.decide({ tool: "Write", input: { file_path: `/home/dev/${file}` } }).decision;
  expect(["other/file.txt", "app/link-other/src/x.ts", "app-old/file.txt"].map(decide)).toEqual([
    "deny",
    "allow",
    "allow",
  ]);
});

test.for([
  ["nesting", `${"$(".repeat(5000)}make${")".repeat(5000)}`],
  ["loops", `${"for i in 1 2 3 4 5 6 7 8 9; do ".repeat(12)}make $i${"; done".repeat(12)}`],
  ["braces", `make ${"{a,b}".repeat(40)}`],
  ["doubling", `x=ab; ${"x=$x$x; ".repeat(60)}make $x`],
  ["wrappers", `${"sudo -z ".repeat(2000)}make`],
  ["length", `make ${"a ".repeat(600_000)}`],
])("asks about a line with too much %s", { timeout: 30_000 }, ([, command]) => {
  expect(answer(command, { mode: "bypassPermissions" })).toBe("ask");
});

test.for([
  "make <<<\\",
  "make < \\",
  "make (a",
  "for x in a; do make &; done",
  "if make; then make; ; fi",
  "make( a",
  "(make (; make)",
  "make $[a",
  "{ time && make a; }",
  "make <((case a in a) make;; esac))",
  "(make <2>&1)",
  "make $(time if make; then make; fi)",
])("does not approve %s, which only the parser accepts", (command) => expect(answer(command)).not.toBe("allow"));

test("a long here-document is only data", () => {
  expect(
    answer(`cat > a.txt <<'EOF'\n${"git push -f\n".repeat(50_000)}EOF`, { mode: "bypassPermissions" }),
  ).toBeUndefined();
});

test("a damaged program is refused", () => {
  const table = tableOf(`enforce hook ${RULES}`);
  for (const hook of [null, { ...table.hook, runners: null }, { ...table.hook, rules: [{}] }]) {
    expect(() => createEngine({ ...table, hook }, { cwd: ROOT })).toThrow(/permc build/);
  }
});
