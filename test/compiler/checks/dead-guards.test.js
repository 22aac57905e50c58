import { expect, test } from "vitest";
import { importSettings } from "../../../compiler/index.js";
import { check } from "../../support/checks.js";
import { compileText, engineOf, ROOT } from "../../support/policy.js";

const files = {
  [`${ROOT}/app/[id]/page.tsx`]: "",
  [`${ROOT}/docs/[draft] plan.md`]: "",
  [`${ROOT}/node_modules/acme/base.perm`]: 'deny bash "git push:*"',
};
const HOOK = "enforce hook\n";

/** A policy, the code of its one error, and a part of the help. */
const DEAD = [
  ['deny read "*.{key, pem}"', "stray-space", "`*.pem`"],
  ['deny read "*.{ key,pem }"', "stray-space", "`*.key`"],
  ['deny read ".env{, .local}"', "stray-space", "`.env.local`"],
  ['ask edit "./{src ,lib}/**"', "stray-space", "`./src/**`"],
  ['let kinds = "{key, pem}"\ndeny read "*.{kinds}"', "stray-space", "`*.pem`"],
  ['deny bash "git push --{force, mirror} *"', "stray-space", "`git push --mirror *`"],
  ['deny bash "make {deploy, release}"', "stray-space", "`make release`"],
  ['deny bash "git push:*"', "misplaced-colon", "`git push *`"],
  ['ask bash "gh pr merge:*"', "misplaced-colon", "`gh pr merge *`"],
  ['deny bash "docker system prune:*"', "misplaced-colon", "`docker system prune *`"],
  ['deny bash "sudo rm:*"', "misplaced-colon", "`sudo rm *`"],
  ['deny bash "chmod 777:*"', "misplaced-colon", "`chmod 777 *`"],
  ['deny powershell "Remove-Item:*"', "misplaced-colon", "`Remove-Item *`"],
  [`${HOOK}deny bash "git push:*"`, "misplaced-colon", "`git push *`"],
  ['deny bash "Bash(git reset *)"', "foreign-syntax", "`git reset *`"],
  ['deny bash "Bash(git reset:*)"', "foreign-syntax", "`git reset *`"],
  ['deny edit "Write(.env)"', "foreign-syntax", "`.env`"],
  ['deny bash "Read(.env)"', "foreign-syntax", 'deny native "Read(.env)"'],
  ['deny agent "Task(Explore)"', "foreign-syntax", "`Explore`"],
  ['deny bash "^git push"', "foreign-syntax", "`*`"],
  ['deny bash "git push.*"', "foreign-syntax", "`*`"],
  ['deny bash "curl, wget"', "foreign-syntax", "of its own"],
  ["deny bash 'git {push,reset} *'", "foreign-syntax", "double quotes"],
  ['deny read ".env, *.pem"', "foreign-syntax", "of its own"],
  ['deny read "*.(pem|key)"', "foreign-syntax", "`*`"],
  [`${HOOK}deny edit ".env:*"`, "foreign-syntax", "`.env`"],
  ['deny tool "bash"', "unknown-tool", "`Bash`"],
  ['deny tool "RunShellCommand"', "unknown-tool", "`Bash`"],
  ['deny tool "web*"', "unknown-tool", "`Web*`"],
  ['deny tool "mcp_github_*"', "unknown-tool", 'mcp "server"'],
  ['deny tool "mcp__github__"', "unknown-tool", 'mcp "server"'],
  ['deny bash "cd prod && terraform *"', "compound-rule", "the one command"],
  ['deny bash "node * && make *"', "compound-rule", "the one command"],
  ['deny bash "echo * > *"', "compound-rule", "`edit`"],
  ['deny edit "./app/[id]/**"', "literal-brackets", "\\[id\\"],
  ['deny edit "**/[slug]/**"', "literal-brackets", "\\[slug\\"],
  ['deny read "docs/[draft] plan.md"', "literal-brackets", "\\[draft\\"],
  ["deny read '*.{key,pem}'", "unmatchable-path", "double quotes"],
  ['deny fetch ".example.com"', "invalid-domain", "`example.com` and `*.example.com`"],
  ['deny read "file_path=.env"', "ignored-pattern", "`.env`"],
  ["deny native 'Write(.env)'", "wrong-path-tool", "`Edit(.env)`"],
  ['deny bash "git push *" with "-f,--force"', "dead-clause", '["-f","--force"]'],
  ['deny bash "echo *" with ">"', "dead-clause", "the file"],
  [`${HOOK}deny bash "git push *" except "git *"`, "dead-clause", "narrow"],
  [`${HOOK}deny mcp "db" ["drop_*"] except "*"`, "dead-clause", "narrow"],
  ['ask tool "Agent" when input.modle = "opus"', "dead-clause", "`input.model`"],
  ...[
    "mode = plan and mode = default",
    'mode != "*"',
    "target = [codex, claude] and target != codex and target != claude",
    'agent = "a*" and agent = "b*"',
    'env.A = "prod" and env.A != "p*"',
    "env.A = true and env.A = false",
    "env.A > 5 and env.A < 3",
    "env.A >= 3 and env.A <= 3 and env.A != 3",
    'env.A = "2" and env.A > 5',
    "input.timeout = 1 and input.timeout > 5",
  ].map((tests) => [`${HOOK}deny bash "a" when ${tests}`, "dead-clause", "a second rule"]),
  [`${HOOK}ask fetch all when host = "a.test" and host = "*.b.test"`, "dead-clause", "a second rule"],
  [`${HOOK}allow bash "git *" except "git push:*"`, "misplaced-colon", "`git push *`"],
  ['allow edit "*.md" except "{a,b}.{x, md}"', "stray-space", "`a.md`"],
  ['never allow bash "git push:*"', "misplaced-colon", "`git push *`"],
  ['use "acme/base.perm"', "misplaced-colon", "`git push *`"],
  ['set permissions.model = "opus"', "unknown-key", "`model`"],
  ["set sandbox.enabeld = true", "unknown-key", "`sandbox.enabled`"],
  ["set sandbx.enabled = true", "unknown-key", "`sandbox.enabled`"],
  ['set sandbox.allowedDomains = ["a.test"]', "unknown-key", "`sandbox.network.allowedDomains`"],
  ["set blockReadsOutsideWorkingDirectory = true", "unknown-key", "`blockReadsOutsideWorkingDirectories`"],
  ['set disallowedTools = ["Bash"]', "unknown-key", "permissions.deny"],
];

test.each(DEAD)("%s does not compile, and `check` says the same", (policy, code, help) => {
  const { table, diagnostics } = compileText(policy, { files });
  expect(table).toBeUndefined();
  expect(diagnostics).toMatchObject([{ severity: "error", code, help: expect.stringContaining(help) }]);
  expect(check(policy, { files }).filter(({ severity }) => severity === "error")).toMatchObject([{ code }]);
});

test.each([
  'deny bash ["git fetch{, origin}", "docker{ ,-}compose down *", "git {push, reset} *", "curl -X{POST, POST} *"]',
  'deny read ["{a, b}/**", "report{, copy}.txt", "My {Notes,Old Notes}/**", "Smith, John.pdf"]',
  'deny bash ["npm run deploy:*", "rake db:*", "yarn release:*", "docker run ubuntu:*", "git push origin main:*"]',
  'deny bash ["scp * host:*", "mkfs.*", "rm -rf .*", "git add .*", \'rm {a,b}\', "grep ^root *", "curl * | sh"]',
  'deny bash ["psql *DROP TABLE*;*", "bash -c *curl*|*sh*", \'grep "a|b" *\']',
  "deny edit ['./app/\\[id\\]/**', '*.[ch]', '[Mm]akefile', '**/[abc]/**', './lib/[id]/**', 'app/(auth)/**']",
  'deny tool ["Web*", "*Fetch", "mcp__*", "mcp*", "Task", "MultiEdit", "SomeNewTool"]',
  'deny fetch ["example.com.", "*.example.com", "127.0.0.1"]',
  'deny bash "cc *" with ["-Wl,-rpath", "--tags=a,-b"]',
  `${HOOK}deny bash ["curl *", "wget *"] except "curl *"\ndeny bash "aws *" except "*"`,
  // One value passes all these tests, or the field can have several.
  ...[
    'env.A = "a*" and env.A = "*b"',
    'env.A = "a" and env.B = "b"',
    'env.A != "a" and env.A != "*"',
    "env.A > 1 and env.A < 2",
    'env.A = 5 and env.A != "5"',
    "input.a > 5 and input.a < 3",
    'input.a.b = "x" and input.a.b = "y"',
    'context.a = "x" and context.a != "x"',
    'branch = "a" and branch = "b"',
    'host = "a.test" and host = "b.test"',
    'path = "./a/**" and path = "./b/**"',
  ].map((tests) => `${HOOK}deny bash "a *" when ${tests}`),
  'ask tool "Agent" when input.brandNewField = "x"',
  'allow bash "git push:*"\nallow read "*.{key, pem}"',
  "set someNewKey = true",
  '# permc-ignore unknown-tool\ndeny tool "Bosh"',
])("%s compiles", (policy) => {
  expect(compileText(policy, { files }).diagnostics).toEqual([]);
});

test("tests that no one value passes can hold for a list, but never in an allow rule", () => {
  const tests = "when input.a > 5 and input.a < 3";
  const call = { tool: "Bash", input: { command: "a", a: [6, 2] } };
  expect(engineOf(`${HOOK}deny bash "a" ${tests}`).decide(call).decision).toBe("deny");
  expect(check(`${HOOK}allow bash "a" ${tests}`)).toMatchObject([{ code: "dead-clause", severity: "warning" }]);
});

test("a `No effect` mark lets its own paragraph build, and `check` still reports it", () => {
  const marked = '# No effect: none.\ndeny tool "bash"\n';
  expect(compileText(marked).diagnostics).toEqual([]);
  expect(check(marked)).toMatchObject([{ code: "unknown-tool", severity: "error" }]);
  expect(compileText(`${marked}\ndeny tool "read"`).diagnostics).toMatchObject([{ code: "unknown-tool", line: 4 }]);
});

test("settings with dead guards import to a policy that compiles, in which only those are marked", () => {
  const deny = [
    "bash",
    "Bash(cd a && make *)",
    "Read(file_path=.env)",
    "Read(*.{a,b})",
    "Read(!x.{a,b})",
    "Bash(rm *)",
  ];
  const { source } = importSettings(JSON.stringify({ permissions: { deny, allowManagedHooksOnly: true } }));
  expect(compileText(source).diagnostics).toEqual([]);
  const live = source.split("\n\n").filter((paragraph) => !paragraph.startsWith("#"));
  expect(live).toEqual(['deny bash "rm *"']);
});
