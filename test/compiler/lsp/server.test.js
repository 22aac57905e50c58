import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { startEditor } from "./client.js";

const POLICY = ".claude/policy.perm";
const codes = (diagnostics) => diagnostics.map(({ code }) => code);

describe("diagnostics", () => {
  test("come and go as one types, and a quick fix mends one", async () => {
    const editor = await startEditor();
    const ask = await editor.type(POLICY, "# é😀\r\nmode acceptEdit");
    const [found] = await editor.diagnostics(POLICY);
    expect(found).toMatchObject({ code: "unknown-mode", severity: 1, range: { start: { line: 1, character: 5 } } });
    const [fix] = await ask("codeAction", { range: found.range, context: { diagnostics: [found] } });
    await editor.type(POLICY, editor.applied(POLICY, fix.edit.changes[editor.uri(POLICY)]));
    expect(await editor.diagnostics(POLICY)).toEqual([]);
  });

  test("include failing tests", async () => {
    const editor = await startEditor();
    await editor.type(POLICY, 'test "t" {\n  expect deny bash "ls"\n}');
    expect(await editor.diagnostics(POLICY)).toMatchObject([{ code: "test-failed", range: { start: { line: 1 } } }]);
  });

  test("follow a used file's unsaved text", async () => {
    const editor = await startEditor({ ".claude/base.perm": 'let tools = "make a"' });
    await editor.type(POLICY, 'use "base.perm"\nallow bash tools');
    expect(await editor.diagnostics(POLICY)).toEqual([]);
    await editor.type(".claude/base.perm", "let other = nope");
    expect(codes(await editor.diagnostics(".claude/base.perm"))).toEqual(["unknown-name"]);
    expect((await editor.diagnostics(POLICY)).map(({ range }) => range.start.line)).toEqual([0, 1]);
  });
});

test("completion fits the place", async () => {
  const editor = await startEditor();
  const labels = async (text) => (await (await editor.type(POLICY, text))("completion")).map(({ label }) => label);
  expect(await labels("al‸")).toEqual(expect.arrayContaining(["allow", "never", "use"]));
  expect(await labels('allow bash "a"\ndeny ‸')).toEqual(expect.arrayContaining(["bash", "read"]));
  expect(await labels("use std/‸")).toContain("std/secrets");
  expect(await labels("mode ‸")).toContain("acceptEdits");
  expect(await labels('let mine = "a"\nallow bash [‸')).toEqual(["mine"]);
  expect(await labels('let mine = "a"\nallow bash "run {m‸} *"')).toEqual(["mine"]);
  expect(await labels('deny tool "Web‸"')).toContain("WebSearch");
  expect(await labels('deny bash "a" ‸')).toContain("because");
  expect(await labels('test "t" { expect ‸')).toEqual(["allow", "ask", "deny"]);
  expect(await labels('test "t" { expect ask bash "a" in ‸ }')).toContain("plan");
  expect(await labels("# allow ‸")).toEqual([]);
  expect(await labels('allow bash "git ‸"')).toEqual([]);
});

test("hover shows a rule's native form and an expectation's explanation", async () => {
  const editor = await startEditor();
  const shown = async (text) => (await (await editor.type(POLICY, text))("hover")).contents.value;
  expect(await shown('al‸low edit "./src/**"')).toMatch(/\*\*settings\*\*[^]*Edit\(\/src\/\*\*\)/);
  expect(await shown('deny bash "a *" because "No."\ntest "t" { ex‸pect deny bash "a b" }')).toMatch(
    /\*\*deny\*\*, as expected[^]*No\.[^]*policy.perm:1/,
  );
  expect(await shown('de‸ny bash "```"')).toMatch(/\n````text\n.*\n````$/);
});

test("definitions are found across files", async () => {
  const editor = await startEditor({ ".claude/base.perm": '\nlet tools = "a"' });
  const target = async (text) => (await editor.type(POLICY, text))("definition");
  const uri = editor.uri(".claude/base.perm");
  expect(await target('use "base.perm" allow bash "x {to‸ols}"')).toMatchObject({
    uri,
    range: { start: { line: 1, character: 4 } },
  });
  expect(await target('use "ba‸se.perm"')).toMatchObject({ uri });
  expect((await target("use std/sec‸rets")).uri).toMatch(/std\/secrets.perm$/);
});

test("rename reaches strings and closed files, and no namesake", async () => {
  const files = {
    "base.perm": 'let tools = "a"',
    "other.perm": 'use "base.perm" deny bash tools',
    "apart.perm": 'let tools = "b" deny bash tools',
  };
  const editor = await startEditor(files);
  const ask = await editor.type(POLICY, 'use "../base.perm" let taken = "c" allow bash [to‸ols, "x {tools}", "tools"]');
  const { changes } = await ask("rename", { newName: "kit" });
  expect([POLICY, ...Object.keys(files)].map((file) => editor.applied(file, changes[editor.uri(file)] ?? []))).toEqual([
    'use "../base.perm" let taken = "c" allow bash [kit, "x {kit}", "tools"]',
    'let kit = "a"',
    'use "base.perm" deny bash kit',
    files["apart.perm"],
  ]);
  await expect(ask("rename", { newName: "allow" })).rejects.toThrow("not a name");
  await expect(ask("rename", { newName: "taken" })).rejects.toThrow("already defined");
});

test("formatting leaves a broken file alone", async () => {
  const editor = await startEditor();
  const edits = async (text) =>
    (await editor.type(POLICY, text))("formatting", { options: { tabSize: 2, insertSpaces: true } });
  const formatted = await edits('allow   bash["a","b"] # mine');
  expect(editor.applied(POLICY, formatted)).toBe('allow bash ["a", "b"] # mine\n');
  expect(await edits("allow bash [")).toEqual([]);
});

test("it answers at every keystroke of a policy, and then exits cleanly", async () => {
  const editor = await startEditor();
  const text = 'use std/git\nlet a = ["x"]\ndeny bash "{a} *" with "-f"\ntest "t" { expect deny bash "x -f" }';
  for (let end = 0; end <= text.length; end++) {
    const ask = await editor.type(POLICY, `${text.slice(0, end)}‸`);
    const [completions] = await Promise.all(
      ["completion", "hover", "definition", "prepareRename"].map((method) => ask(method)),
    );
    expect(completions).toBeInstanceOf(Array);
  }
  await editor.connection.sendRequest("shutdown");
  await editor.connection.sendNotification("exit");
  expect(await once(editor.server, "exit")).toEqual([0, null]);
});

test("a quick fix mends a misspelled keyword and curly quotes", async () => {
  const editor = await startEditor();
  const range = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };
  for (const text of ['alow bash "it’s"', 'allow bsh "it’s"', "allow bash “it’s”"]) {
    const ask = await editor.type("a.perm", text);
    const [{ edit }] = await ask("codeAction", { range, context: { diagnostics: [] } });
    expect(editor.applied("a.perm", edit.changes[editor.uri("a.perm")])).toBe('allow bash "it’s"');
  }
});

test.each([
  ['enforce hook allow bash "a" allow bash "‸a"', "repeats an earlier rule"],
  ['enforce hook deny bash "‸a *" except "a b"', "**The hook** enforces it"],
  ["use std/se‸crets", "# Denies reading"],
])("hover on %s", async (text, expected) => {
  const ask = await (await startEditor()).type("a.perm", text);
  expect((await ask("hover")).contents.value).toContain(expected);
});

test("a condition can go on with `and`", async () => {
  const ask = await (await startEditor()).type("a.perm", 'deny bash "a" when agent = "b" ‸');
  expect((await ask("completion")).map(({ label }) => label)).toContain("and");
});

test("formatting takes the layout of prettier's configuration, and loads none of its plugins", async () => {
  const editor = await startEditor({ ".prettierrc.json": { plugins: ["not-installed"], printWidth: 20, tabWidth: 4 } });
  const ask = await editor.type("a.perm", 'allow bash ["make a", "make b"]');
  expect(editor.applied("a.perm", await ask("formatting"))).toBe('allow bash [\n    "make a",\n    "make b",\n]\n');
});
