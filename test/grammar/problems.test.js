import { expect, test } from "vitest";
import { LineIndex, parse } from "../../grammar/index.js";
import { meaningOf } from "./meaning.js";

const MISTAKES = [
  ['alow bash "ls"', "unknown-keyword"],
  ['dney read ".env"', "unknown-keyword"],
  ['permit bash "ls"', "unknown-keyword"],
  ['deny bash "rm *" becuase "no"', "unknown-keyword"],
  ['allow mcp "s"\nalow bash "ls"', "unknown-keyword"],
  ['deny bash "git push *" without "--dry-run"', "unknown-keyword"],
  ['deny bash all that sends\n  unless branch = "main"', "unknown-keyword"],
  ['deny edit all when branch = "a" or branch = "b"', "unknown-keyword"],
  ['deny bash "rm *" please "no"', "unknown-keyword"],
  ['waive read "a" from std/secrets expires "2030-01-01"', "unknown-keyword"],
  ['test "t" { expect ask bash "a" on "main" }', "unknown-keyword"],
  ['waive read "a" because "b"', "unexpected-token"],
  ['ask tool all when branch in ["a"]', "unexpected-token"],
  ['ask bash all when option --context = "a"', "missing-quotes"],
  ['allow Bash "ls"', "unknown-subject"],
  ['allow write "src/**"', "unknown-subject"],
  ["allow WebSearch", "unknown-subject"],
  ["allow Bash(npm test:*)", "native-syntax"],
  ['deny "Read(./.env)"', "native-syntax"],
  ["allow mcp__wiki__search", "native-syntax"],
  ["Bash(echo it's)", "native-syntax"],
  ['allow bash ["a" "b"]', "missing-comma"],
  ['allow bash [\n  "a"\n  "b"\n  "c"\n]', "missing-comma"],
  ['allow bash ["a", "b"', "unclosed-list"],
  ['allow bash ["a, "b"]', "unclosed-string"],
  ['allow bash "ls', "unclosed-string"],
  ['allow bash ls"', "unclosed-string"],
  ['deny read "dir\\"', "unclosed-string"],
  ["set deny-list = []", "empty-list"],
  ['let test = "x"', "keyword-as-name"],
  ['let 2fa = "x"', "bad-name"],
  ["allow read ./src/**", "missing-quotes"],
  ["allow bash npm run build", "missing-quotes"],
  ["allow bash npm test", "missing-quotes"],
  ["allow bash `ls`", "missing-quotes"],
  ["// it's a comment", "foreign-comment"],
  ["//comment", "foreign-comment"],
  ["/* a\n comment */", "foreign-comment"],
  ['deny read "C:\\x"', "bad-escape"],
  ['deny read "C:\\users"', "bad-escape"],
  ['deny bash "git {push,{reset,clean}}"', "nested-braces"],
  ["allow bash “npm test”", "curly-quote"],
  ['allow bash "npm test”', "curly-quote"],
  ["allow bash [‘a’]", "curly-quote"],
  ['allow\u00A0bash "ls"', "invisible-character"],
  ['allow bash \u200B"ls"', "invisible-character"],
  ['deny bash "rm\u00A0-rf *"', "look-alike"],
  ["deny read '.env\u200B'", "look-alike"],
  ['deny bash "git push *" with "\u2013force"', "look-alike"],
  ["allow bash", "unexpected-token"],
  ['allow bash "a", "b"', "unexpected-token"],
  ['allow bash "ls";', "unexpected-token"],
  ['mode "plan"', "unexpected-token"],
  ["use secrets", "unexpected-token"],
  ['ask tool all when agent == "a"', "unexpected-token"],
  ['expect allow bash "ls"', "unexpected-token"],
  ['test "t" {\n  expect allow mcp "s"\n  expect ask bash "a"\n}', "unexpected-token"],
  ['test "t" { expect allow native "x" }', "unexpected-token"],
  ['test "t" {\n  allow bash "ls"\n}', "unexpected-token"],
  ['test "t" {\n  expect allow bash "ls"', "unclosed-block"],
  ['test "t" { expect ask bash "a" in plan in auto }', "repeated-clause"],
];

function render(source) {
  const lines = new LineIndex(source);
  const frames = parse(source).problems.map(({ code, message, help, start, end }) => {
    const { line, column } = lines.position(start);
    const marks = " ".repeat(column - 1) + "^".repeat(Math.min(end - start, lines.lineText(line).length));
    return `${lines.lineText(line)}\n${marks}\n${code}: ${message}\nhelp: ${help}\n`;
  });
  return frames.join("\n");
}

test.each(MISTAKES)("%j is one problem, %s, and spares its neighbours", (mistake, code) => {
  const { statements, problems } = meaningOf(`use std/git\n${mistake}\ndisable auto`);
  expect(problems).toEqual([code]);
  expect([statements.at(0).kind, statements.at(-1).kind]).toEqual(["use", "disable"]);
});

test("messages read well", async () => {
  await expect(MISTAKES.map(([mistake]) => render(mistake)).join("\n")).toMatchFileSnapshot("problems.snap.txt");
});

test("reports several problems in one run, in tests too", () => {
  const source = 'alow bash "a"\ndney bash "b"\ntest "t" {\n  expect alow bash "a"\n  expect deny Bash "b"\n}\nlet = 1';
  expect(meaningOf(source)).toMatchObject({
    statements: [],
    problems: ["unknown-keyword", "unknown-keyword", "unknown-keyword", "unknown-subject", "bad-name"],
  });
});

test.each(['alow bash "a"\n', "// a\n"])("stops after twenty of %j", (line) => {
  expect(meaningOf(line.repeat(1000)).problems.slice(20)).toEqual(["too-many-errors"]);
});

test.each([
  ["UTF-16", Buffer.from("\uFEFFmode plan", "utf16le").toString(), /UTF-16/],
  ["Latin-1", Buffer.from('deny read "café"', "latin1").toString(), /not UTF-8/],
  ["JSON", '{\n  "permissions": {\n    "allow": ["Bash(ls)"]\n  }\n}', /JSON/],
])("a %s file gets one problem that says so", (_, source, message) => {
  expect(parse(source).problems).toMatchObject([{ message: expect.stringMatching(message) }]);
});
