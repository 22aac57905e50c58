import { readdirSync, rmSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { compileFile } from "../../../compiler/cli/policy-file.js";
import { openDocument } from "../../../compiler/project/build/documents.js";
import { mergeEntries } from "../../../compiler/project/build/entries.js";
import { planBuild } from "../../../compiler/project/build/plan.js";
import { writeFiles } from "../../../compiler/project/build/write-files.js";
import { createProject } from "../../support/project.js";

const RULES = `allow bash "npm test *"
ask bash "git push *"
deny bash "git push *" with ["-f", "--force"] because 'Say "no"\\'
deny bash "rm *" except "rm a"
deny bash "npm publish"
deny mcp "db" "drop"
deny mcp "elsewhere" "drop"
`;

function builder(files, policy = ".claude/policy.perm", scope) {
  const project = createProject(files);
  vi.stubEnv("HOME", project.home);
  vi.stubEnv("CODEX_HOME", "");
  vi.stubEnv("CLAUDE_CONFIG_DIR", "");
  const build = (targets, options) => {
    if (targets) project.write(policy, `target ${targets}\n${RULES}`);
    const plan = planBuild(compileFile(project.path(policy), scope), options);
    writeFiles(plan.changes, plan.basis);
    return plan;
  };
  return { ...project, build };
}

const OWN_HOOKS = '{\n  "hooks": {\n    "PreToolUse": [\n      {\n        "hooks": []\n      }\n    ]\n  }\n}\n';
const CONFIG = '# mine\nmodel = "a" # why\n\n[mcp_servers.db]\ncommand = "db" # local\n\n# last\n[tui]\nx = 1.0\n';

describe("a build for Codex", () => {
  test("exports only what a prefix can stop, and never an allow", () => {
    const project = builder();
    const [report] = project.build("[claude, codex]").targets;
    expect(project.read(".codex/rules/permc.rules").match(/^prefix_rule.*decision="\w+"/gm)).toEqual([
      'prefix_rule(pattern=["env","PERMC_ASK=1"], decision="prompt"',
      'prefix_rule(pattern=["git","push"], decision="prompt"',
      'prefix_rule(pattern=["git","push",["-f","--force"]], decision="forbidden"',
    ]);
    expect(report.native.map(({ line }) => line)).toEqual([3]);
    expect(project.read(".codex/hooks.json")).not.toContain(project.root);
    expect(project.build().changes).toEqual([]);
  });

  test.each([
    ["as they are", (text) => text],
    ["with a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["with no last newline", (text) => text.trimEnd()],
  ])("merges into the user's files %s, and removing it restores them", (_, save) => {
    const files = { ".codex/hooks.json": save(OWN_HOOKS), ".codex/config.toml": save(CONFIG) };
    const project = builder(files);
    project.build("[claude, codex]");
    expect(project.read(".codex/config.toml")).toMatch(/# local\s+disabled_tools = \[ ?"drop" ?\]/);
    expect(project.read(".codex/config.toml")).not.toContain("elsewhere");
    expect(project.read(".codex/hooks.json")).toMatch(/"hooks": \[\][^]*--target codex/);
    project.build("claude\nenforce hook");
    for (const [file, text] of Object.entries(files)) expect(project.read(file)).toBe(text);
    expect(readdirSync(project.path(".codex")).sort()).toEqual(["config.toml", "hooks.json"]);
  });

  test("writes no Claude Code settings unless it is a target, and leaves nothing behind", () => {
    const project = builder();
    const has = () => [".claude/settings.json", ".claude/policy.hook.cjs", ".codex"].map(project.has);
    const after = (targets) => project.build(targets) && has();
    expect(after("codex")).toEqual([false, true, true]);
    expect(project.build().changes).toEqual([]);
    expect(after("[claude, codex]")).toEqual([true, true, true]);
    expect(after("codex")).toEqual([false, true, true]);
    project.write(".claude/settings.json", '{"permissions":{"allow":["Bash(ls)"]}}');
    expect(project.build(undefined, { force: true })).toMatchObject({ changes: [], widening: [] });
    project.write(".claude/policy.perm", 'allow bash "ls"');
    expect(after()).toEqual([true, false, false]);
  });

  test("mends an edited registration in its place, even without the table", () => {
    const project = builder();
    project.build("codex");
    const { hooks } = project.json(".codex/hooks.json");
    const meant = { hooks: { ...hooks, PreToolUse: [...hooks.PreToolUse, { hooks: [] }] } };
    project.write(".codex/hooks.json", JSON.stringify(meant).replaceAll('"block"', '"ignore"'));
    rmSync(project.path(".claude/policy.table.json"));
    project.build();
    expect(project.json(".codex/hooks.json")).toEqual(meant);
  });

  test("finds the hook of a project that is below the top of its checkout", () => {
    const project = builder({ ".git/HEAD": "" }, "web/.claude/policy.perm");
    project.build("codex");
    expect(project.read("web/.codex/hooks.json")).toContain("|| pwd)/web/.claude/policy.hook.cjs");
  });

  test("a user's policy goes to the user's folder", () => {
    const project = builder({}, "~/.claude/policy.perm", "user");
    project.build("codex");
    expect(project.read("~/.codex/hooks.json")).toContain(project.path("~/.claude/policy.hook.cjs"));
    expect(project.read("~/.claude/policy.table.json")).not.toContain(project.home);
  });

  test.each([
    [{ ".codex/rules/permc.rules": "# mine" }, undefined, "settings-conflict"],
    [{ ".codex/hooks.json": '{"hooks":[]}' }, undefined, "settings-conflict"],
    [{}, "local", "no-export"],
  ])("writes nothing for %j %s", (files, scope, code) => {
    const { changes, diagnostics } = builder(files, undefined, scope).build("codex");
    expect([changes, diagnostics[0].code]).toEqual([[], code]);
  });

  test.each([
    [".codex/hooks.json", '{"a":1,"a":2}'],
    [".codex/hooks.json", "{"],
    [".codex/config.toml", "a = "],
  ])("names a damaged %s", (file, text) => {
    expect(() => builder({ [file]: text }).build("codex")).toThrow(file);
  });
});

test("a comment above a TOML key outlives the key", () => {
  const document = openDocument("a.toml", "[a]\nx = 1\n# mine\ny = 2\n");
  document.set(["a", "y"], undefined);
  expect(document.text).toBe("[a]\nx = 1\n# mine\n");
});

describe("merging entries into JSON with comments", () => {
  const NONE = { entries: [], created: [] };
  const WANTED = [
    { path: ["list"], item: "ours" },
    { path: ["list"], item: "both" },
    { path: ["a", "b"], value: 1 },
    { path: ["version"], value: 1 },
  ];

  test.each([
    '// top\n{\n  "version": 1, // one\n  "list": [\n    "both" // mine\n  ] // end\n}\n',
    '{\n  /* a */ "version": 1,\n  "list": [\n    "both", // mine\n    // more\n  ],\n}',
  ])("takes out only what it put into %j", (text) => {
    const document = openDocument("a.jsonc", text);
    const written = mergeEntries(document, WANTED, NONE, false);
    expect(document.get([])).toEqual({ version: 1, list: ["both", "ours"], a: { b: 1 } });
    mergeEntries(document, [], written, false);
    expect(document.text).toBe(text);
  });

  test("keeps a comment that the user wrote beside an entry", () => {
    const written = mergeEntries(openDocument("a.json", ""), WANTED.slice(0, 1), NONE, false);
    const document = openDocument("a.json", '{"list": ["x", // about x\n"ours"]}');
    mergeEntries(document, [], written, false);
    expect(document.text).toBe('{"list": ["x" // about x\n]}');
  });

  test("replaces a value of the user's only by force", () => {
    const document = openDocument("a.json", '{"version":2}');
    expect(mergeEntries(document, WANTED.slice(3), NONE, false).conflicts).toEqual(["it sets `version` to 2"]);
    mergeEntries(document, WANTED.slice(3), NONE, true);
    expect(document.text).toBe('{"version":1}');
  });
});

describe("removing a target restores the user's text", () => {
  const SERVER = '[mcp_servers.db]\ncommand = "db"\n';
  const COMMENTED = '{\n  "permission": {\n    "edit": "ask", // e\n  },\n}\n';

  test.each([
    ["opencode", "opencode.json", '{\n  "permission": { "bash": "allow" },\n  "mcp": { "a": [1, 2] }\n}\n'],
    ["opencode", "opencode.jsonc", COMMENTED],
    ["opencode", "opencode.jsonc", '{\n  "permission": {\n    "edit": "ask" /* a */ // e\n    // end\n  }\n}\n'],
    ["opencode", "opencode.jsonc", '{\n  "permission": { // none\n  }\n}\n'],
    ["gemini", ".gemini/settings.json", '{\n\t"ui": { "theme": "a" }, "policyPaths": ["own.toml"]\n}'],
    ["gemini", ".gemini/settings.json", ""],
    ["gemini", ".gemini/settings.json", "\n"],
    ["codex", ".codex/config.toml", `${SERVER}disabled_tools = [] # mine\n`],
    ["codex", ".codex/config.toml", `${SERVER}disabled_tools = ["a"]  # mine\n`],
  ])("%s: %s with %j", (target, file, text) => {
    const project = builder({ [file]: text });
    project.build(`[claude, ${target}]`);
    expect(project.read(file)).not.toBe(text);
    expect(project.build().changes).toEqual([]);
    project.write(".claude/policy.perm", 'allow bash "make"');
    project.build();
    expect(project.read(file)).toBe(text);
  });

  test("while it is built, a comment stays on its line and a neighbour as it was", () => {
    const project = builder({ "opencode.jsonc": COMMENTED, ".gemini/settings.json": '{\n  "ui": { "a": [1] }\n}' });
    project.build("[opencode, gemini]");
    expect(project.read("opencode.jsonc")).toContain('\n    "edit": "ask", // e\n    "bas?": {\n      "');
    expect(project.read(".gemini/settings.json")).toContain('\n  "ui": { "a": [1] },\n');
  });
});

test("a value of the wrong kind is one error, which --force settles", () => {
  const project = builder({ "opencode.json": '{"permission":[]}' });
  expect(project.build("opencode").diagnostics.map(({ message }) => message)).toEqual([
    "the file is left alone, since its `permission` is not an object",
  ]);
  expect(project.build("opencode", { force: true }).diagnostics).toEqual([]);
  expect(project.json("opencode.json").permission["**"]).toBe("ask");
});
