import { expect, test } from "vitest";
import { compile } from "../../../compiler/index.js";
import { check, fixed } from "../../support/checks.js";
import { codesOf, ROOT } from "../../support/policy.js";
import { createProject } from "../../support/project.js";

const files = Object.fromEntries(["package.json", "yarn.lock", ".env", "a;b.txt"].map((it) => [`${ROOT}/${it}`, ""]));
const codes = (rule, options) => codesOf(`enforce hook\n${rule}`, { files, ...options });
const each = (head, values) => values.map((value) => `${head} ${JSON.stringify(value)}`);

test.each([
  ...each('deny bash "git push *" when branch =', ["main, master", "main|master", "main,master", "^main$", "!main"]),
  ...each('deny bash "git push *" when branch =', ["release/.*", "v[0-9]*", "main master", "release/", "release:*"]),
  ...each("deny read", ["*.{key|pem}", "**/.env|**/*.pem", "*.key;*.pem", "id_rsa|id_ed25519", '".env"', "'.env'"]),
  ...each("deny read", [".env .env.local", "*.key *.pem", "keys/ certs/", "~/.ssh/** ~/.aws/**", ".env or *.pem"]),
  ...each("deny read", ["package.json yarn.lock", "package.json,yarn.lock", ".env$", '[".env"]']),
  ...each("deny bash", ["$ git push *", "% make deploy", '"rm -rf *"', "'git push' *", "`reboot`", "git push$"]),
  ...each("deny agent", ["Explore, Plan", "Explore|Plan", '"Explore"']),
  'deny bash "make *" when env.$CI = "1"',
  'allow bash "make *" when env.$CI != 1',
  'deny bash "kubectl *" when option "--context" = "prod|staging"',
  'deny bash "make *" when env.STAGE = "^prod$"',
  'allow bash "git push *" when branch != "main, master"',
])("%s does not build", (rule) => {
  expect(codes(rule)).toEqual(["foreign-syntax"]);
  expect(codes(`# permc-ignore foreign-syntax\n${rule}`)).toEqual([]);
});

test.each([
  ...each('deny bash "git push *" when branch =', ["release/*", "v1.*", "feat/a+b", "refs/heads/main", "fix#12"]),
  ...each("deny read", ["My Notes.md", "Node.js Guide.pdf", "~/Library/Application Support/**", "Screenshot *.png"]),
  ...each("deny read", [".env copy", "Intro to .NET.md", "docs/* copy.md", "a;b.txt", "*;*", "a[|]b", "~$*", ".*"]),
  ...each("deny bash", ['"/opt/My App/run" *', '"my tool" *', '"git" *', "$EDITOR *", 'git commit -m "a" "b"']),
  'deny bash "make *" when env.NO_PROXY = "a,b"',
  'deny tool "Grep" when input.pattern = "^secret|token$"',
  'deny read all when input.path = "/srv/*"',
  'deny agent ["Explore", "explore", "reviewer"]',
  'target opencode deny agent "explore"',
])("%s builds", (rule) => {
  expect(codes(rule)).toEqual([]);
});

test("a param is never taken for a list", () => {
  const policy = 'deny read "./notes/{name}" deny bash "git push *" when branch = name';
  expect(codes(policy, { params: { name: "a.md|b.md" } })).toEqual([]);
});

test.each([
  ['deny edit all when input.path = "*.lock"', "dead-clause", "`input.file_path`"],
  ['deny bash all when input.cmd = "rm *"', "dead-clause", "`input.command`"],
  ['deny agent "explore"', "unknown-tool", "`Explore`"],
  ['deny agent "general_purpose"', "unknown-tool", "`general-purpose`"],
  ['deny edit all when agent = "plan"', "unknown-tool", "`Plan`"],
])("%s names the right word", (rule, code, help) => {
  expect(codes(rule)).toEqual([code]);
  expect(check(`enforce hook ${rule}`)[0].help).toContain(help);
});

test.each([
  ['Bash("rm -rf *")', "foreign-syntax", "Bash(rm -rf *)"],
  ['Bash("rm -rf":*)', "foreign-syntax", "Bash(rm -rf:*)"],
  ["Bash(pattern=rm *)", "ignored-pattern", "Bash(rm *)"],
  ['Read(".env")', "foreign-syntax", "Read(.env)"],
  ["Read(.*\\.env$)", "foreign-syntax"],
  ["Read(**/.env|**/*.pem)", "foreign-syntax"],
  ["Agent(explore)", "unknown-tool"],
])("%s is an error in a settings file", (native, code, repaired = native) => {
  const text = (rule) => JSON.stringify({ permissions: { deny: [rule] } });
  expect(check(text(native))).toMatchObject([{ code, severity: "error" }]);
  expect(fixed(text(native))).toBe(text(repaired));
});

test("the project's files tell a file from a folder, and name its subagents", () => {
  const project = createProject({
    ".env": "",
    ".git": "gitdir: ../main",
    "keys/a": "",
    ".claude/agents/team/a.md": "---\nname: code-reviewer\n---\n",
    ".claude/agents/b.md": "---\nname: explore\n---\n",
  });
  const errors = (policy) =>
    compile(policy, { path: project.path(".claude/policy.perm") }).diagnostics.map(({ code }) => code);
  for (const path of ["./.env/", ".env/", "./.env/*"])
    expect(errors(`deny read "${path}"`)).toEqual(["unmatchable-path"]);
  expect(errors('deny read ["./.env/**", "**/.env/", "keys/", "absent/", ".git/"]')).toEqual([]);
  expect(errors('deny agent "Code Reviewer"')).toEqual(["unknown-tool"]);
  expect(errors('deny agent ["code-reviewer", "explore"]')).toEqual([]);
});
