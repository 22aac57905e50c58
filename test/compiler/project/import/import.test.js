import { describe, expect, test } from "vitest";
import { importSettings } from "../../../../compiler/index.js";
import { permissionsOf } from "../../../support/policy.js";

const imported = (permissions, options) => importSettings(JSON.stringify({ permissions }), options);
const codes = ({ diagnostics }) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);

describe("spelling", () => {
  test.each([
    ["Bash(npm test:*)", 'bash "npm test *"'],
    ["Bash(npm run deploy:**)", 'bash "npm run deploy:**"'],
    ["Bash(echo \\(a\\))", 'bash "echo (a)"'],
    ["Bash(echo {a,b})", "bash 'echo {a,b}'"],
    ["Bash(*)", "bash all"],
    ["Bash(timeout:*)", 'native "Bash(timeout:*)"'],
    ["Bash(run_in_background:true)", 'tool "Bash" when input.run_in_background = "true"'],
    ["Read", 'tool "Read"'],
    ["Read(//**)", "read all"],
    ["Read(//etc/**)", 'read "/etc/**"'],
    ["Read(/src/**)", 'read "./src/**"'],
    ["Edit(./.env)", 'edit ".env"'],
    ["WebFetch(domain:*.example.com)", 'fetch "*.example.com"'],
    ["mcp__tracker__*", 'mcp "tracker"'],
    ["mcp__tracker__get_*", 'mcp "tracker" "get_*"'],
    ["Agent(plugin:Explore)", 'agent "plugin:Explore"'],
    ["Agent(model:opus)", 'tool "Agent" when input.model = "opus"'],
    ["Skill(deploy:*)", 'native "Skill(deploy:*)"'],
    ["Skill(commit)", 'skill "commit"'],
  ])("%s", (native, statement) => {
    expect(imported({ deny: [native] })).toEqual({ source: `deny ${statement}\n`, diagnostics: [] });
  });

  test("a star before `:*` has no other spelling, and is marked as dead", () => {
    expect(imported({ deny: ["Bash(rm /*:*)"] }).source).toMatch(
      /^# No effect: .*\ndeny native "Bash\(rm \/\*:\*\)"\n$/,
    );
  });

  test("a starred tool is not the bare one in an allow list", () => {
    expect(imported({ allow: ["Bash(*)"] }).source).toBe('allow bash "*"\n');
  });

  test("a single slash in user settings starts at ~/.claude", () => {
    expect(imported({ deny: ["Read(/notes/**)"] }, { scope: "user" }).source).toBe('deny read "~/.claude/notes/**"\n');
  });
});

test("groups by effect and subject, and folds what is alike", () => {
  const allow = ["Bash(git add:*)", "mcp__a__x", "Bash(make)", "Bash(git commit *)", "mcp__a__y", "Bash(git add *)"];
  const deny = ["Read(*.pem)", "Read(*.key)", "Read(*.p12)"];
  expect(imported({ allow, deny, defaultMode: "plan", additionalDirectories: ["../docs"], other: ["a"] }).source).toBe(
    [
      'mode plan\ndirectory "../docs"\nset other = ["a"]\n',
      'deny read "*.{pem,key,p12}"\n',
      'allow bash ["git {add,commit} *", "make"]\nallow mcp "a" ["x", "y"]\n',
    ].join("\n"),
  );
});

describe("negations", () => {
  test("become the exceptions of the rules that they narrow", () => {
    const deny = ["Read(.env*)", "Read(secrets)", "Read(!.env.example)"];
    expect(imported({ deny }).source).toBe('deny read "secrets"\ndeny read ".env*" except ".env.example"\n');
  });

  test("stay native, in order, where no exception is the same", () => {
    const deny = ["Read(docs/**/*)", "Read(!docs/a/b)"];
    expect(permissionsOf(imported({ deny }).source)).toEqual({ deny });
  });

  test("are left out where they cancel nothing", () => {
    const result = imported({ deny: ["Read(!.env.example)", "Read(.env*)"] });
    expect(codes(result)).toEqual(["warning not-imported"]);
    expect(result.source).toContain('follows no rule that it could cancel: "Read(!.env.example)"');
    expect(permissionsOf(result.source)).toEqual({ deny: ["Read(**/.env*)"] });
  });
});

describe("what does not work", () => {
  test.each(["Write(.env)", "Read(../x)", "Read(src:*)", "Read($HOME/x)", "WebFetch(example.com)"])(
    "%s is kept and marked",
    (rule) => {
      const result = imported({ deny: [rule] });
      expect(result.source).toMatch(/^# No effect: /);
      expect(codes(result)).toEqual(["warning no-effect"]);
      expect(permissionsOf(result.source)).toEqual({ deny: [rule] });
    },
  );

  test("a mode that the scope cannot set is kept and marked", () => {
    expect(imported({ defaultMode: "auto" }).source).toMatch(/^# No effect: .*\nmode auto\n$/);
    expect(imported({ defaultMode: "auto" }, { scope: "user" })).toEqual({ source: "mode auto\n", diagnostics: [] });
  });

  test.each([
    [{ deny: ["Bash(rm"] }, '"Bash(rm"', "error malformed-rule"],
    [{ allow: [7] }, "7", "warning malformed-rule"],
    [{ read: { deny: ["x"] } }, '"read":{"deny":["x"]}', "warning not-imported"],
    [{ allowManagedPermissionRulesOnly: true }, "allowManagedPermissionRulesOnly", "warning not-imported"],
    [{ deny: [`Bash(${"x".repeat(10_001)})`] }, "xxx", "error not-imported"],
  ])("case %# stays as a comment", (permissions, written, code) => {
    const result = imported(permissions);
    expect(result.source).toMatch(/^# Left out, since .*\n$/);
    expect(result.source).toContain(written);
    expect(codes(result)).toEqual([code]);
  });

  test("other keys, overwritten lists and misplaced lists are accounted for", () => {
    const result = importSettings('{"hooks":{},"deny":["A"],"permissions":{"ask":["B"],"ask":["C"]}}');
    for (const text of ["settings file: hooks", '"deny":["A"]', '"ask":["B"]']) expect(result.source).toContain(text);
    expect(permissionsOf(result.source)).toEqual({ ask: ["C"] });
  });

  test("no diagnostic repeats a secret", () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const { diagnostics } = imported({ deny: [`Bash(gh auth ${token}`] });
    expect(diagnostics).toHaveLength(1);
    expect(JSON.stringify(diagnostics)).not.toContain(token);
  });
});

describe("comments", () => {
  const text = `{ "permissions": {
    // Plan first.
    "defaultMode": "plan",
    "deny": [
      /* Secrets
       * stay put. */
      "Read(.env)",
      "Bash(sudo:*)", // Never.
    ] } } // The end.`;

  test("are recovered from a voided file, with its rules", () => {
    const { source, diagnostics } = importSettings(text);
    expect(source).toBe(
      '# Plan first.\nmode plan\n\n# Secrets\n# stay put.\ndeny read ".env"\ndeny bash "sudo *" # Never.\n\n# The end.\n',
    );
    expect(diagnostics[0]).toMatchObject({ severity: "error", code: "voided-file", line: 2 });
  });

  test("come out the same with CRLF and a byte order mark", () => {
    expect(importSettings(`\uFEFF${text.replaceAll("\n", "\r\n")}`).source).toBe(importSettings(text).source);
  });

  test("written as strings become comments, and cannot smuggle in a statement", () => {
    const result = imported({ allow: ["// Build\nallow bash all", "Bash(make)"] });
    expect(result).toEqual({ source: '# Build\\nallow bash all\nallow bash "make"\n', diagnostics: [] });
  });
});

test.each([
  ["", []],
  ["[]", ["error voided-file"]],
  [" ".repeat(2_000_001), ["error limit-exceeded"]],
])("input %# gives an empty policy", (text, expected) => {
  const result = importSettings(text);
  expect([result.source, codes(result)]).toEqual(["", expected]);
});
