import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importSettings } from "../../../compiler/index.js";
import { compileRules } from "../../../compiler/targets/claude/compile-rules.js";
import { createEngine } from "../../../runtime/index.js";
import { check, fixed } from "../../support/checks.js";
import { HOME, ROOT } from "../../support/policy.js";

test.each([
  ['allow bash ["a", "b", "a"]', 'allow bash ["a", "b"]'],
  ['allow bash "a"\r\nallow bash "a"\r\nallow bash "b"\r\n', 'allow bash "a"\r\nallow bash "b"\r\n'],
  ['allow bash "a"\nallow bash ["a",] # kept\n', 'allow bash "a"\n # kept\n'],
  ['allow bash ["done", "fi", "a"]', 'allow bash ["fi", "a"]'],
  ['allow bash [\n  "a", # one,\n  "a",\n  "b"]', 'allow bash [\n  "a", # one,\n  "b"]'],
  ['let x = ["a"] allow bash [x, x]', 'let x = ["a"] allow bash [x, x]'],
  ['deny tool "Read" deny tool "Read" because "no"', 'deny tool "Read" deny tool "Read" because "no"'],
  ['{"permissions": {"allow": ["Bash(done)"]}}', '{"permissions": {"allow": []}}'],
  ['{"permissions": {"allow": ["Bash(a #)",\n "Bash(done)"]}}', '{"permissions": {"allow": ["Bash(a #)"]}}'],
])("removing from %j", (text, expected) => {
  expect(fixed(text)).toBe(expected);
});

test.each([
  ["deny read '*.{a,b}'", 'deny read ["*.a", "*.b"]'],
  [`deny read ["c", '*.{a,b}']`, 'deny read ["c", "*.a", "*.b"]'],
])("one rule becomes several in %j", (text, expected) => {
  expect(fixed(text)).toBe(expected);
});

describe("an import, once fixed", () => {
  const imported = (deny) => importSettings(JSON.stringify({ permissions: { deny } }));

  test("has the absolute paths that were meant", () => {
    const { source, diagnostics } = imported(["Edit(/etc/**)", "Edit(/usr/**)", "Edit(/var/**)", "Edit(/src/**)"]);
    expect(diagnostics).toMatchObject([{ severity: "warning", code: "single-slash" }]);
    expect(fixed(source)).toBe('deny edit ["/etc/**", "/usr/**", "/var/**", "./src/**"]\n');
  });

  test("says `No effect` only of rules that still have none", () => {
    const after = fixed(fixed(imported(["Write(dist/**)", "Read(../x)"]).source));
    expect(after).toMatch(/^deny native "Edit\(dist\/\*\*\)"\n\n# No effect: .*\ndeny native "Read\(..\/x\)"\n$/);
  });
});

test("a voided file is not fixed", () => {
  const text = '{"permissions": {"deny": ["Write(a)",]}}';
  expect(fixed(text)).toBe(text);
});

test("no fix makes any call less strict", () => {
  const rules = `Write(src/**); Edit(src/**); Write(!src/a); Edit(!src/a); Read(/etc/**); Read($HOME/x); Read(*.{a,b});
    Read(x.*); Read(!x.a); WebFetch(a.com); bash(make *); Bash(make *); Bash(git diff*); Bash(git:* push); Bash(done);
    Bash(dd if=:*); Bash(ls*); Bash(curl http://localhost:*); Bash(rake db:* x); Bash`.split(/;\s+/);
  const calls = [
    ...[
      "make",
      "git diff",
      "git difftool",
      "git x push",
      "dd if=a",
      "lsof -x",
      "curl http://localhost",
      "rake db:a x",
    ].map((command) => ({
      tool: "Bash",
      input: { command },
    })),
    ...["src/a", "src/b", "/etc/x", `${HOME}/x`, "x.a"].flatMap((file_path) =>
      ["Read", "Write"].map((tool) => ({ tool, input: { file_path } })),
    ),
    { tool: "WebFetch", input: { url: "https://a.com/" } },
  ];
  const strictness = (permissions) => {
    const engine = createEngine(compileRules(permissions), {
      cwd: ROOT,
      home: HOME,
      host: { realpath: (path) => path },
    });
    return calls.map((call) => ["allow", "ask", "deny"].indexOf(engine.decide(call).decision));
  };
  const list = fc.array(fc.constantFrom(...rules), { maxLength: 5 });
  const property = fc.property(fc.record({ allow: list, ask: list, deny: list }), (permissions) => {
    const before = strictness(permissions);
    const after = strictness(JSON.parse(fixed(JSON.stringify({ permissions }))).permissions);
    expect(calls.filter((_, at) => after[at] < before[at])).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

describe("silencing", () => {
  const linesOf = (policy) => check(policy).map(({ code, line }) => `${line} ${code}`);

  test.each([
    ['allow bash "npx *" # permc-ignore runs-anything\nallow bash "bunx *"', ["2 runs-anything"]],
    ['# permc-ignore runs-anything\n# why\nallow bash [\n"npx *",\n"uvx *"]\nallow bash "bunx *"', ["6 runs-anything"]],
    ['allow bash [\n# permc-ignore glued-star, runs-anything -- why\n"npx *",\n"uvx *"]', ["4 runs-anything"]],
    ['allow bash "npx *"\nallow bash "uvx *"\n# permc-ignore-file runs-anything', []],
    ['\uFEFF# permc-ignore runs-anything\r\nallow bash "npx *"\r\n', []],
    ['# permc-ignore glued-star\nallow bash "npx *"', ["2 runs-anything"]],
    ['allow bash "npx *" # permc-ignore', ["1 runs-anything", "1 unknown-check"]],
  ])("%j", (policy, expected) => {
    expect(linesOf(policy)).toEqual(expected);
  });
});

test.each([
  ["git\u00A0push *", "git push *", "a no-break space"],
  ["git push —force *", "git push --force *", "a typographic dash"],
  ["rm –rf\u200B *", "rm -rf *", "a zero-width character"],
  ["psql -c “DROP *", 'psql -c "DROP *', "curly quotes"],
])("lookalike-character: %s", (pasted, typed, name) => {
  const settings = (command) => JSON.stringify({ permissions: { deny: [`Bash(${command})`] } });
  expect(check(settings(pasted))).toMatchObject([{ severity: "error", message: expect.stringContaining(name) }]);
  expect(fixed(settings(pasted))).toBe(settings(typed));
});

test("lookalike-character: a message in straight quotes may hold any", () => {
  expect(check({ allow: ['Bash(git commit -m "Don’t –ever– panic")'] })).toEqual([]);
});
