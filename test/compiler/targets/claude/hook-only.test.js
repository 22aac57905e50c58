import { expect, test } from "vitest";
import { codesOf, permissionsOf, tableOf } from "../../../support/policy.js";

const hooked = (rules) => permissionsOf(`enforce hook\n${rules}`);

test("under the hook, `with` keeps only the spellings that cannot reach into the next command", () => {
  const rule = 'allow bash "git *" deny bash "git push *" with "-f"';
  expect(hooked(rule)).toEqual({ allow: ["Bash(git *)"], deny: ["Bash(git push -f)", "Bash(git push -f *)"] });
  expect(permissionsOf(`enforce hook observe\n${rule}`)).toEqual(permissionsOf(rule));
});

test.for([
  ['deny bash "aws s3 *" except "aws s3 ls *" allow bash ["aws *", "aws ec2 *", "* --help"]', ["Bash(aws ec2 *)"]],
  ['ask bash "git *" with "-a" with "-b" allow tool ["Bash", "WebSearch"]', ["WebSearch"]],
  ['deny edit "./docs/**" except "./docs/a.md" allow edit ["./docs/api/**", "./src/**", "*.md"]', ["Edit(/src/**)"]],
  ['deny fetch "*.a.com" except "b.a.com" allow fetch ["c.a.com", "b.com"]', ["WebFetch(domain:b.com)"]],
  ['deny mcp "a" all except "get_*" allow mcp "a" allow mcp "b"', ["mcp__b"]],
  ['allow bash "git *" except "git push *" allow bash "make *"', ["Bash(make *)"]],
])("only the allow rules that cannot undermine it are written beside %s", ([rules, allow]) => {
  expect(hooked(rules)).toEqual({ allow });
  expect(permissionsOf(`enforce hook observe\n${String(rules)}`)).toEqual({ allow });
});

test("a read deny that Claude Code cannot express is an error even with the hook", () => {
  expect(codesOf('enforce hook deny read "~/.ssh/**" except "~/.ssh/config"')).toEqual(["no-exact-form"]);
  expect(codesOf('enforce hook deny read "backup:*"')).toEqual(["no-exact-form"]);
});

test("a table has a program only under `enforce hook`", () => {
  expect(tableOf('deny bash "rm *"').hook).toBeUndefined();
  expect(tableOf('enforce hook runner "mise exec --"').hook).toEqual({ runners: ["mise exec"], rules: [] });
});
