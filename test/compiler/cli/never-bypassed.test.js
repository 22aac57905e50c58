import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { readGrants } from "../../../compiler/checks/context/grants.js";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const NEVER = 'never allow bash "curl *"';

function check(files, ...args) {
  const { status, stdout } = createProject(files).run(["check", ...args, "--json"]);
  const found = JSON.parse(stdout).diagnostics.filter(({ code }) => code === "never-bypassed");
  return { status, found: found.map(({ severity, message }) => `${severity}: ${message}`) };
}

test.each([
  "---\nallowed-tools: Read, Bash(curl -s:*)\n---\n",
  "\ufeff---\r\nname: a\r\nallowed-tools: Read Bash(curl -s:*)\r\nmodel: opus\r\n---\r\n",
  "---\nargument-hint: [a] [b]\nallowed-tools: [\"Read\", 'Bash(curl -s:*)'] # Not Write\n---\n",
  "---\nallowed-tools:\n- Read\n\n# Edit\n- Bash(curl -s:*)\n---\nallowed-tools: Write",
  "---\r\nallowed-tools: >-\r\n  Read,\r\n  Bash(curl -s:*)\r\n---\r\n",
])("reads the tools that %j allows", (text) => {
  expect(readGrants(text, "a.md", "project").map(({ native }) => native)).toEqual(["Read", "Bash(curl -s:*)"]);
});

test("text that is not front matter allows nothing", () => {
  expect(readGrants("Example:\n---\nallowed-tools: Bash\n---\n", "a.md", "project")).toEqual([]);
});

test.each([
  [".claude/skills/get/SKILL.md", "error", 1],
  [".claude/commands/net/get.md", "error", 1],
  ["~/.claude/skills/get/SKILL.md", "warning", 0],
])("the allowed-tools of %s break a never, unless a rule stops the call", (file, severity, status) => {
  const skill = { [file]: "---\nname: get\nallowed-tools: Bash(curl:*)\n---\n" };
  expect(check({ [POLICY]: NEVER, ...skill })).toEqual({
    status,
    found: [expect.stringMatching(new RegExp(`^${severity}: .*Bash\\(curl:\\*\\).*\\.md:3`))],
  });
  expect(check({ [POLICY]: `${NEVER} deny bash "curl *"`, ...skill }).found).toEqual([]);
});

test.each([
  ["PermissionRequest", "Bash", "", "warning"],
  ["PermissionRequest", "*", 'ask bash "curl *"', "warning"],
  ["PermissionRequest", "Ba.*", "ask bash all", "warning"],
  ["PermissionRequest", "", 'deny bash "curl *"', undefined],
  ["PermissionRequest", "Edit|Write", "", undefined],
  ["PreToolUse", "Bash", "", "info"],
  ["PreToolUse", "Bash", 'ask bash "curl *"', undefined],
])("a %s hook for %j beside %j", (event, matcher, rule, severity) => {
  const hooks = { [event]: [{ matcher, hooks: [{ type: "command", command: "./approve.sh" }] }] };
  const { found } = check({ [POLICY]: `${NEVER} ${rule}`, ".claude/settings.json": { hooks } });
  expect(found.map((it) => /^(\w+): the \w+ hook .* can approve/.exec(it)?.[1] ?? it)).toEqual(
    severity ? [severity] : [],
  );
});

test("linked commands are read, and what is not a file is passed over", () => {
  const project = createProject({
    [POLICY]: NEVER,
    ".claude/skills/odd/SKILL.md/a": "",
    ".claude/commands/plain.md": "",
    "team/get.md": "---\nallowed-tools: Bash(curl:*)\n---\n",
  });
  for (const [name, target] of Object.entries({ team: "../../team", loop: "loop", self: ".", "gone.md": "nowhere" }))
    symlinkSync(target, project.path(`.claude/commands/${name}`));
  const { status, stdout } = project.run(["check", "--json"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining(".claude/commands/team/get.md:2")]);
});

test("permc's own hook is no bypass", () => {
  const project = createProject({ [POLICY]: `enforce hook deny bash "rm *" ${NEVER}` });
  expect(project.run(["build"]).status).toBe(0);
  expect(project.run(["check", "--json"]).stdout).not.toContain("never-bypassed");
});

test("each named settings file is held to a named policy's never", () => {
  const files = {
    "base.perm": `mode default ${NEVER} never allow edit "./ci/**"`,
    "rule.json": { permissions: { allow: ["Bash(curl:*)"] } },
    "mode.json": { permissions: { defaultMode: "acceptEdits" } },
    "sandbox.json": { sandbox: { enabled: true, autoAllowBashIfSandboxed: true } },
    "fine.json": { permissions: { allow: ["Bash(make:*)"] } },
  };
  expect(check(files, "base.perm", "fine.json")).toEqual({ status: 0, found: [] });
  const { status, found } = check(files, ...Object.keys(files));
  expect([status, found.map((it) => /`(.*?)`/.exec(it)[1])]).toEqual([
    1,
    ["rule.json", "mode.json", "sandbox.json", "sandbox.json"],
  ]);
});
