import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

test("answers each line in order, and denies one that is malformed", () => {
  const project = createProject({ ".claude/policy.perm": 'allow bash "make *"' });
  const lines = [
    '\ufeff{"tool":"Bash","input":{"command":"make a"}}',
    '{"tool":"Bash","input":{"command":"just a"}}',
    '{"tool":"Bash","input":{"command":"just a"},"mode":"bypassPermissions"}',
    "",
    "{",
    "null",
    '{"input":{}}',
    '{"tool":"Bash","mode":"bypassPermissions"}',
    '{"tool":"Bash","input":"make a"}',
    '{"tool":"Bash","input":{"command":"make a"},"mode":"yolo"}',
  ];
  const { status, stdout } = project.run(["eval"], { input: lines.join("\r\n") });
  const results = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(status).toBe(0);
  expect(results).toMatchObject([
    { decision: "allow", rule: { native: "Bash(make *)", line: 1 } },
    { decision: "ask" },
    { decision: "allow", step: "mode" },
    ...Array.from({ length: 6 }, () => ({ decision: "deny", error: expect.any(String) })),
  ]);
});

test("a broken policy answers nothing", () => {
  const project = createProject({ ".claude/policy.perm": "deny bash" });
  expect(project.run(["eval"], { input: '{"tool":"Read"}' })).toMatchObject({ status: 1, stdout: "" });
});

test("only a line feed ends a call, and a huge one is denied", () => {
  const project = createProject({ ".claude/policy.perm": 'allow tool "WebSearch"' });
  const call = (query) => `{"tool":"WebSearch",\r"input":{"query":"${query}"}}\n`;
  const { stdout } = project.run(["eval"], { input: call("a\u2028b") + call("a".repeat(2 ** 24)) + call("a") });
  expect(stdout.match(/(?<="decision":")\w+/g)).toEqual(["allow", "deny", "allow"]);
});
