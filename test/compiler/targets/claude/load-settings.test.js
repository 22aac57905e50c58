import { afterEach, expect, test, vi } from "vitest";
import { loadSettings } from "../../../../compiler/index.js";
import { createEngine } from "../../../../runtime/index.js";
import { PLACES, read } from "../../../support/native.js";

const PROJECT = "/home/dev/app/.claude/settings.json";
const USER = "/home/dev/.claude/settings.json";
const MANAGED = "/etc/claude-code/managed-settings.json";
const DROP_INS = "/etc/claude-code/managed-settings.d";

/** A list stands for a directory, an error for a failed read, and anything else for a file. */
function load(disk, options = {}) {
  const readFile = (path) => {
    if (disk[path] instanceof Error) throw disk[path];
    return typeof disk[path] === "object" ? JSON.stringify(disk[path]) : disk[path];
  };
  const loaded = loadSettings({ ...PLACES, reader: { readFile, readDirectory: (path) => disk[path] }, ...options });
  const decide = (call) => createEngine(loaded.table, { ...PLACES, ...options }).decide(call);
  return { ...loaded, decide };
}

const denying = (...deny) => ({ permissions: { deny } });

afterEach(() => vi.unstubAllEnvs());

test("a decision names a project file from the working directory, and others in full", () => {
  const { decide } = load({ [PROJECT]: denying("Read(a)"), [USER]: denying("Read(b)") });
  expect(decide(read("a")).rule).toMatchObject({ source: "project", file: ".claude/settings.json", line: 1 });
  expect(decide(read("b")).rule).toMatchObject({ source: "user", file: USER });
});

test("a voided file gives no rule, and an error", () => {
  const { decide, diagnostics } = load({ [PROJECT]: '{"permissions": {"deny": ["Read(.env)"],}}' });
  expect(decide(read(".env")).decision).toBe("allow");
  expect(diagnostics).toMatchObject([
    { severity: "error", code: "voided-file", message: expect.stringContaining("`Read(.env)`") },
  ]);
});

test.for([
  ["a comment in managed settings", { [MANAGED]: "// no\n{}" }, {}],
  ["unreadable managed settings", { [MANAGED]: new Error("EACCES") }, {}],
  ["a missing --settings file", {}, { settings: "gone.json" }],
])("%s stops Claude Code, so that nothing runs", ([, disk, options]) => {
  const { decide, diagnostics } = load(disk, options);
  expect(decide(read("a")).decision).toBe("deny");
  expect(diagnostics[0].message).toContain("stops Claude Code");
});

test("of the managed files the last one's value wins, and it outranks every other source", () => {
  const mode = (defaultMode) => ({ permissions: { defaultMode } });
  const dropIns = { [DROP_INS]: ["2.json", "1.json"], [`${DROP_INS}/1.json`]: mode("plan") };
  const disk = { ...dropIns, [`${DROP_INS}/2.json`]: mode("dontAsk"), [MANAGED]: mode("default") };
  expect(load(disk, { settings: mode("acceptEdits") }).table.settings.permissions.defaultMode).toBe("dontAsk");
});

test("says whether hooks run", () => {
  const switches = { disableAllHooks: true, allowManagedHooksOnly: true };
  expect(load({ [MANAGED]: switches }).table.settings).toMatchObject(switches);
  expect(load({ [USER]: switches }).table.settings.allowManagedHooksOnly).toBeUndefined();
});

test("CLAUDE_CONFIG_DIR moves the user's settings and their anchor, unless a home is given", () => {
  vi.stubEnv("CLAUDE_CONFIG_DIR", "/conf[1]");
  const disk = { "/conf[1]/settings.json": denying("Read(/keys/**)") };
  expect(load(disk, { home: undefined }).decide(read("/conf[1]/keys/a")).decision).toBe("deny");
  expect(load(disk).files).toEqual([]);
});

test.for([
  ["darwin", "/app", "/Library/Application Support/ClaudeCode/managed-settings.json"],
  ["win32", "C:\\app", "C:\\Program Files\\ClaudeCode\\managed-settings.json"],
  ["win32", "C:\\app", "C:\\app\\.claude\\settings.local.json"],
])("on %s from %s it reads %s", ([platform, cwd, path]) => {
  expect(load({ [path]: denying("Read") }, { platform, cwd }).decide(read("a")).decision).toBe("deny");
});

test("warns of a rule that inline settings cannot anchor", () => {
  const { diagnostics } = load({}, { settings: JSON.stringify(denying("Read(/secrets/**)")) });
  expect(diagnostics).toMatchObject([{ code: "unanchored-rule" }]);
});

test("says so when the command line cuts a rule up", () => {
  const { diagnostics } = load({}, { disallowedTools: ['Bash(echo "(a)" b)'] });
  expect(diagnostics[0]).toMatchObject({ severity: "error", code: "malformed-rule", file: "disallowedTools" });
});
