import { expect, test } from "vitest";
import { readsBack } from "../../../../compiler/targets/claude/lower/print.js";
import { codesOf, engineOf, permissionsOf } from "../../../support/policy.js";

test.each([
  ['bash "npm test *"', "Bash(npm test *)"],
  ['bash "npm run deploy:*"', "Bash(npm run deploy:**)"],
  ['bash "echo (a)"', "Bash(echo \\(a\\))"],
  ["bash all", "Bash"],
  ['powershell "Remove-Item *"', "PowerShell(Remove-Item *)"],
  ['read "/etc/**"', "Read(//etc/**)"],
  ['read "//etc/**"', "Read(//etc/**)"],
  ['read "~/.ssh/**"', "Read(~/.ssh/**)"],
  ['read "~"', "Read(~/**)"],
  ['read "~draft"', "Read(**/~draft)"],
  ['edit "./src/**"', "Edit(/src/**)"],
  ['edit "."', "Edit(/**)"],
  ['edit "app/(auth)/**"', "Edit(app/\\(auth\\)/**)"],
  ['read ".env"', "Read(**/.env)"],
  ['read "secrets/**"', "Read(**/secrets/**)"],
  ['read "secrets/"', "Read(**/secrets/)"],
  ['read "**/*.pem"', "Read(**/*.pem)"],
  ['read "docs/*.md"', "Read(docs/*.md)"],
  ['read "./.env"', "Read(/.env)"],
  ['edit ".env"', "Edit(.env)"],
  ['read "*"', "Read(**)"],
  ["read all", "Read(//**)"],
  ["edit all", "Edit(//**)"],
  ['fetch "*.host.com"', "WebFetch(domain:*.host.com)"],
  ['fetch "*.münchen.de"', "WebFetch(domain:*.xn--mnchen-3ya.de)"],
  ['fetch "**.host.com"', "WebFetch(domain:**.host.com)"],
  ["fetch all", "WebFetch"],
  ['mcp "db"', "mcp__db"],
  ['mcp "db" all', "mcp__db"],
  ['mcp "db" "drop_*"', "mcp__db__drop_*"],
  ['mcp "db*"', "mcp__db*__*"],
  ['mcp all "drop_*"', "mcp__*__drop_*"],
  ["mcp all", "mcp__*"],
  ['agent "Explore"', "Agent(Explore)"],
  ['skill "commit"', "Skill(commit)"],
  ['skill "deploy*"', "Skill(deploy *)"],
  ['tool "Web*"', "Web*"],
  ["tool all", "*"],
  ["native 'Cd(~/code/**)'", "Cd(~/code/**)"],
  ['tool "Agent" when input.model = "opus"', "Agent(model:opus)"],
  ["bash all when input.run_in_background = true", "Bash(run_in_background:true)"],
])("deny %s is %s", (rule, native) => expect(permissionsOf(`deny ${rule}`)).toEqual({ deny: [native] }));

test("`with` finds the word anywhere among the arguments", () => {
  expect(permissionsOf('deny bash "git push *" with "-f"').deny).toEqual([
    "Bash(git push -f)",
    "Bash(git push -f *)",
    "Bash(git push * -f)",
    "Bash(git push * -f *)",
  ]);
});

test.each([
  ["'a \\*'", "a \\b", "a b"],
  ["'a \\\\x *'", "a \\\\x b", "a \\x b"],
  ['"rake db:*"', "rake db:migrate", "rake db migrate"],
])("in %s only the star is special", (pattern, matching, other) => {
  const engine = engineOf(`allow bash ${pattern}`);
  expect([matching, other].map((command) => engine.decide({ tool: "Bash", input: { command } }).decision)).toEqual([
    "allow",
    "ask",
  ]);
});

test.each([
  'deny bash "aws *" except "aws s3 ls *"',
  'deny bash "rm *" with "-r" with "-f"',
  'deny bash "rm *" when agent = "reviewer"',
  'deny bash "rm *" when input.timeout = "5"',
  'deny bash all when input.command = "ls"',
  'ask tool "Agent" when input.model != "opus"',
  'allow tool "Agent" when input.model = "haiku"',
  'deny mcp "db" when input.table = "users"',
  'deny mcp "db" except "get_*"',
  'deny fetch all except "example.com"',
  'deny agent "review*"',
  'ask skill "deploy"',
  'allow tool "Web*"',
  "allow mcp all",
  'deny edit "./src/**" except "./src/generated/**"',
])("%s needs the hook", (source) => expect(codesOf(source)).toEqual(["needs-hook"]));

test.each(['read "[!a].key"', 'edit "./[^a]*"', "edit 'notes\\*'", 'read "*.pem" except "[!a].pem"'])(
  "deny %s is refused, since Claude Code would read it as another pattern",
  (rule) => {
    expect([`deny ${rule}`, `enforce hook deny ${rule}`].map((it) => codesOf(it))).toEqual([
      ["no-exact-form"],
      ["no-exact-form"],
    ]);
  },
);

test.for([
  ["Bash(make *)", "bash", "make *", true],
  ["Bash(never-matches)", "bash", "make *", false],
  ["Bash(rake db:*)", "bash", "rake db:*", false],
  ["PowerShell(make *)", "bash", "make *", false],
  ["Bash", "bash", "make *", false],
  ["Read(//etc/**)", "read", "/etc/**", true],
  ["Read(/etc/**)", "read", "/etc/**", false],
  ["Edit(.env)", "read", ".env", false],
  ["Read(!.env)", "read", ".env", false],
  ["WebFetch(domain:a.com)", "fetch", "*.a.com", false],
  ["mcp__a", "mcp", "mcp__a__get_*", false],
])("%s reads back as %s %s: %s", ([native, subject, text, expected]) => {
  expect(readsBack(native, subject, text, "deny", "project")).toBe(expected);
});

test("in user scope a project path needs a relative form that does not float", () => {
  expect(permissionsOf('allow edit "./src/**" deny read "./config/*.key"', { scope: "user" })).toEqual({
    allow: ["Edit(src/**)"],
    deny: ["Read(config/*.key)"],
  });
  expect(codesOf('allow edit "./notes.md"', { scope: "user" })).toEqual(["no-exact-form"]);
  expect(codesOf('deny edit "./src/**"', { scope: "user" })).toEqual(["no-exact-form"]);
});
