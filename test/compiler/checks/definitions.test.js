import { expect, test } from "vitest";
import { readDefinition } from "../../../compiler/checks/context/definitions.js";
import { checkSources } from "../../../compiler/checks/index.js";
import { neverBypassed } from "../../../compiler/checks/never-bypassed.js";
import { compilePolicy } from "../../../compiler/compile.js";
import { Auditor } from "../../../compiler/project/audit/audit.js";
import { Baseline } from "../../../compiler/project/audit/baseline.js";
import { nodeHost } from "../../../runtime/node.js";
import { compiled } from "../../support/checks.js";
import { memoryHost, ROOT } from "../../support/policy.js";
import { createProject } from "../../support/project.js";

const NEVER = 'never allow edit "./infra/**"';
const ACCEPTS = "permissionMode: acceptEdits";
const markdown = (head) => `---\nname: b\n${head}\n---\nText.\n`;
const hook = (event, entry) =>
  `hooks:\n  ${event}:\n    - ${entry}hooks:\n        - type: command\n          command: ./ok.sh`;

function severities(kind, head, policy = "", source = "project") {
  const definitions = [readDefinition(markdown(head), { kind, file: "b.md", source }) ?? []].flat();
  const sources = { policies: [compiled(`${NEVER} ${policy}`)], definitions, root: ROOT, host: memoryHost() };
  return checkSources(sources, [neverBypassed]).map(({ severity }) => severity);
}

test.each([
  [ACCEPTS, "", ["error"]],
  [`${ACCEPTS}\ntools: Read, Write`, "mode dontAsk", ["error"]],
  [`${ACCEPTS}\ndisallowedTools: [Edit, Write, NotebookEdit]`, "", ["error"]],
  ['permissionMode: "bypassPermissions" # fast', "", ["warning"]],
  ["permissionMode: bypassPermissions", "disable bypassPermissions", []],
  [`${ACCEPTS}\ntools: Read, Grep`, "", []],
  [ACCEPTS, 'deny edit "./infra/**"', []],
  [ACCEPTS, 'deny agent "b"', []],
  [ACCEPTS, 'enforce hook deny edit "./infra/**" when agent = "b"', []],
  [ACCEPTS, "mode plan", []],
  ["permissionMode: plan", "", []],
  ["allowed-tools: Edit", "", []],
  [hook("PermissionRequest", ""), "", ["warning"]],
  [`tools: Read\n${hook("PermissionRequest", "")}`, "", []],
])("a subagent with %j, beside %j", (head, policy, expected) => {
  expect(severities("subagent", head, policy)).toEqual(expected);
});

test("a user's own subagent is a warning", () => {
  expect(severities("subagent", ACCEPTS, "", "user")).toEqual(["warning"]);
});

test.each([
  [hook("PermissionRequest", 'matcher: "Edit|Write"\n      '), ["warning"]],
  [hook("PermissionRequest", "matcher: WebFetch\n      "), []],
  [`${hook("PermissionRequest", "matcher: WebFetch\n      ")}\n    - hooks: [{ command: a }]`, ["warning"]],
  ['hooks: {"PermissionRequest": [{"matcher": "*", "hooks": [{"command": "a"}]}]}', ["warning"]],
  [hook("PreToolUse", ""), ["info"]],
  [`${hook("PostToolUse", "")}\n  # PermissionRequest:`, []],
])("a skill with %j", (head, expected) => {
  expect(severities("skill", head)).toEqual(expected);
});

test("`check` and `audit` find the same files", () => {
  const skill = markdown("allowed-tools: Bash(curl *)");
  const policy = `${NEVER}\nnever allow bash "curl *"\nnever allow bash "wget *"\nnever allow tool "WebSearch"`;
  const passedOver = markdown("allowed-tools: Bash(wget *)");
  const project = createProject({
    ".claude/policy.perm": policy,
    ".claude/agents/team/b.md": markdown(ACCEPTS),
    ".claude/commands/c.md": markdown(hook("PermissionRequest", "matcher: WebSearch\n      ")),
    "pkg/api/.claude/skills/a/SKILL.md": skill,
    ".gitignore": "dist/\n/pkg/tmp\n",
    "pkg/dist/.claude/skills/a/SKILL.md": passedOver,
    "pkg/tmp/.claude/skills/a/SKILL.md": passedOver,
    "node_modules/x/.claude/skills/a/SKILL.md": passedOver,
    "other/.git/HEAD": "",
    "other/.claude/skills/a/SKILL.md": passedOver,
  });
  const causes = [".claude/agents/team/b.md", "pkg/api/.claude/skills/a/SKILL.md:3", ".claude/commands/c.md:4"].map(
    (place) => expect.stringContaining(`(${place})`),
  );
  const { status, stdout } = project.run(["check", "--json"]);
  expect([status, JSON.parse(stdout).diagnostics.map(({ message }) => message)]).toEqual([1, causes]);

  const baseline = new Baseline(compilePolicy(policy, { path: project.path("../base.perm"), host: nodeHost }));
  const { findings } = new Auditor(baseline, { ...nodeHost, home: () => project.home }).audit(project.root);
  expect(findings.map(({ code, details }) => [code, ...details])).toEqual([
    ["never-violated", causes[0]],
    ["approving-hook", causes[2]],
    ["approving-definition", causes[1]],
  ]);
});
