import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { EXAMPLES } from "../../../compiler/playground/page/examples.js";
import { DEFAULT_TRIAL } from "../../../compiler/playground/trial.js";
import { createService } from "../../../compiler/playground/worker/service.js";
import { TARGETS } from "../../../compiler/targets/registry.js";
import { createProject } from "../../support/project.js";

const std = readdirSync("std").filter((name) => name.endsWith(".perm"));
const service = createService(Object.fromEntries(std.map((name) => [name, readFileSync(`std/${name}`, "utf8")])));

const policy = (source, files = {}) => ({ path: ".claude/policy.perm", scope: "project", source, files });
const explain = (source, trial) => service.explain(policy(source), { ...DEFAULT_TRIAL, ...trial });

describe.for(EXAMPLES.filter(({ samples }) => samples.length > 0))("the example $id", ({ id, original, samples }) => {
  test("is formatted, and has no problem but the one that it is there to show", () => {
    expect(service.format(original.policy.source)).toBe(original.policy.source);
    const findings = [...service.check(original.policy), ...service.verify(original.policy).findings];
    expect(findings.map(({ code }) => code)).toEqual(id === "proof" ? ["never-violated"] : []);
  });

  test("has samples that are not all decided alike", () => {
    const decisions = samples.map((bash) => service.explain(original.policy, { ...DEFAULT_TRIAL, bash }).decision);
    expect(new Set(decisions).size).toBeGreaterThan(1);
  });
});

test("the failing proof holds once its comment's advice is taken", () => {
  const { source } = EXAMPLES.find(({ id }) => id === "proof").original.policy;
  expect(service.verify(policy(source.replace("# deny", "deny"))).proofs).toMatchObject([{ failures: [] }]);
});

describe("a decision", () => {
  test.for([
    ["git push", "claude", "deny"],
    ["rm -r src", "claude", "ask"],
    ["frobnicate", "claude", "ask"],
    ["git push", "codex", "deny"],
  ])("shows what only the hook allows as allowed, beside `%s` in %s", ([other, target, decision]) => {
    const source = 'enforce hook\nallow bash all that builds\ndeny bash "git push *"\nask bash all that destroys';
    const { parts } = explain(source, { bash: `cargo test && ${other}`, target });
    expect(parts[0]).toMatchObject({ decision: "allow", does: ["builds"], rule: { place: { line: 2 } } });
    expect(parts[1].decision).toBe(decision);
  });

  test.for([
    { mode: "default", decisions: ["ask", "deny"] },
    { mode: "dontAsk", decisions: ["deny", "deny"] },
    { mode: "bypassPermissions", decisions: ["allow", "deny"] },
  ])("colours a part with no rule as $mode treats it", ({ mode, decisions }) => {
    const { parts } = explain('deny bash "rm *"', { bash: "make; rm a", mode });
    expect(parts.map(({ decision }) => decision)).toEqual(decisions);
  });

  test("gives each part its own files and hosts, with or without the hook", () => {
    for (const source of ["", "enforce hook"]) {
      const { parts } = explain(source, { bash: "cp a ~/b; curl https://x.test" });
      expect(parts.map(({ details }) => details)).toEqual([["reads `a`", "writes `~/b`"], ["contacts `x.test`"]]);
    }
  });

  test("cites a rule in a used file", () => {
    const { decision, rule } = explain("use std/secrets", { kind: "read", read: ".env" });
    expect([decision, rule.place.used]).toEqual(["deny", "std/secrets.perm"]);
    expect(readFileSync("std/secrets.perm", "utf8").split("\n")[rule.place.line - 1]).toMatch(/^deny read/);
  });

  test.for([
    { condition: 'branch = "next"', fields: { branch: "next" } },
    { condition: 'cwd = "./infra/**"', fields: { cwd: "infra" } },
    { condition: 'agent = "Explore"', fields: { agent: "Explore" } },
    { condition: 'env.CI = "true"', fields: { env: '{ "CI": "true" }' } },
    { condition: 'context.role = "guest"', fields: { context: '{ "role": "guest" }' } },
    { condition: 'mode = "acceptEdits"', fields: { mode: "acceptEdits" } },
    { condition: 'target = "codex"', fields: { target: "codex" } },
  ])("follows the form for $condition", ({ condition, fields }) => {
    const source = `enforce hook\nallow bash "make *"\ndeny bash "make *" when ${condition}`;
    const decisions = [{}, fields].map((it) => explain(source, { bash: "make", ...it }).decision);
    expect(decisions).toEqual(["allow", "deny"]);
  });

  test("offers a rule that then allows the call, and no rule that is unsafe", () => {
    const { remedies } = explain("", { bash: "npm test" });
    expect(explain(remedies.join("\n"), { bash: "npm test" }).decision).toBe("allow");
    expect(explain("", { bash: "sudo rm -r src" }).remedies).toEqual([]);
  });

  test.for([
    { bash: 'echo "{a,b}" \\\n  $HOME', mode: "plan" },
    { kind: "tool", tool: "mcp__a__b", input: '{ "n": 1 }', agent: "Explore", mode: "dontAsk" },
    { kind: "fetch" },
  ])("offers a test that passes: %j", (trial) => {
    const { tests, findings } = service.verify(policy(explain("", trial).test));
    expect([tests.length, findings]).toEqual([1, []]);
  });

  test("says what is wrong with the form", () => {
    expect(explain("", { kind: "fetch", fetch: "x.test" }).fault).toMatch(/not a URL/);
    expect(explain("", { kind: "tool", input: "[]" }).fault).toMatch(/^The input is not a JSON object/);
    expect(explain("allow", {})).toBeNull();
  });
});

test("each target's files are those that a build writes", () => {
  const source = `target [${TARGETS.map(({ name }) => name).join(", ")}]\nallow bash "make *"\ndeny bash "rm *"\n`;
  const project = createProject({ ".claude/policy.perm": source, ".git/HEAD": "ref: refs/heads/main\n" });
  expect(project.run(["build"]).status).toBe(0);
  for (const { name } of service.targets()) {
    const { files, preview } = service.export(policy(source), name);
    expect([files.length > 0, preview]).toEqual([true, undefined]);
    const read = (path, text) => (path.endsWith(".json") ? JSON.parse(text) : text);
    for (const { path, text } of files) expect(read(path, project.read(path)), path).toMatchObject(read(path, text));
  }
});

test.for(['deny bash "rm *"', 'target [\n  claude,\n]\ndeny bash "rm *"'])(
  "a target that %j lacks is previewed",
  (source) => {
    const { preview, files } = service.export(policy(source), "codex");
    expect(service.export(policy(preview.source), "codex")).toMatchObject({ preview: undefined, files });
    expect(explain(source, { bash: "rm a", target: "codex" }).rule.place.line).toBe(source.split("\n").length);
  },
);

test("a problem in a used file lies on the `use`, and says where it really is", () => {
  const source = '# Team\nuse "team.perm"';
  const [found] = service.compile(policy(source, { ".claude/team.perm": '\n\nallow bsh "a"' })).findings;
  expect(source.slice(found.start, found.end)).toBe('"team.perm"');
  expect(found).toMatchObject({ fix: undefined, place: { used: ".claude/team.perm", line: 3 } });
});

test("each `never` and each `expect` has its own result", () => {
  const { proofs, tests } = service.verify(
    policy(`allow bash "make *"
      never allow bash ["rm *", "make clean"]
      never allow bash "sudo *"
      test "t" { expect allow bash "make" expect deny bash "make all" }`),
  );
  expect(proofs.map(({ failures }) => failures.length)).toEqual([1, 0]);
  expect(tests[0].expectations.map(({ failures }) => failures.length)).toEqual([0, 1]);
});

test("a policy over the limit is refused, and nothing else is asked of it", () => {
  const huge = policy("#".repeat(2_000_001));
  expect(service.compile(huge).findings).toMatchObject([{ message: expect.stringMatching(/too many characters/) }]);
  expect([service.complete(huge, 0), service.verify(huge), service.export(huge, "claude")]).toEqual([null, null, null]);
});

describe("pasted settings", () => {
  const clean = '{\n  "permissions": {\n    "allow": ["Bash(make *)"],\n    "deny": ["Write(.env)"]\n  }\n}\n';

  test.for([clean, `\uFEFF${clean}`, clean.replaceAll("\n", "\r\n")])("show dead rules and the policy: %j", (text) => {
    const { dead, source } = service.importSettings(text, "project");
    expect(dead).toMatchObject([{ code: "wrong-path-tool", line: 4 }]);
    expect(source).toContain('allow bash "make *"');
  });

  test("that are not JSON say so", () => {
    expect(service.importSettings("hello", "project").voiding).toMatchObject([{ code: "voided-file" }]);
  });
});
