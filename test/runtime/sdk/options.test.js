import { describe, expect, test } from "vitest";
import { loadSettings } from "../../../compiler/index.js";
import { TableError } from "../../../runtime/table-error.js";
import { withPolicy } from "../../../runtime/sdk/index.js";
import { virtualDisk } from "../../conformance/virtual-disk.js";
import { cwd, places, tableOf, TEAM } from "./fixture.js";

const adapt = (policy, options, extra) => withPolicy(tableOf(policy), { cwd, ...options }, { ...places, ...extra });
const permissionsOf = (...given) => adapt(...given).settings.permissions;
const denying = (...deny) => ({ settings: { permissions: { deny } } });

describe("the rules", () => {
  test("go into the settings whole, commas and parentheses included", () => {
    expect(permissionsOf(`${TEAM} deny bash 'echo (a), b'`)).toEqual({
      allow: ["Bash(make *)"],
      ask: ["Bash(make deploy *)"],
      deny: ["Bash(make clean *)", String.raw`Bash(echo \(a\), b)`],
    });
  });

  test.for([
    ["./src/**", "Read(//home/dev/app/src/**)", "Read(//home/dev/app/.claude/worktrees/*/src/**)"],
    ["./**/a", "Read(//home/dev/app/**/a)"],
    ["./**", "Read(//home/dev/app/*)"],
    ["/etc/**", "Read(//etc/**)"],
    ["~/.ssh/**", "Read(~/.ssh/**)"],
    [".env", "Read(**/.env)"],
  ])("spell the path %s as %s", ([pattern, ...natives]) => {
    expect(permissionsOf(`deny read "${pattern}"`).deny).toEqual(natives);
  });

  test("cover worktrees only where they deny, and only in a repository", () => {
    expect(permissionsOf('allow edit "./a"').allow).toEqual(["Edit(//home/dev/app/a)"]);
    expect(permissionsOf('deny edit "./a"', { cwd: "/tmp" }).deny).toEqual(["Edit(//tmp/a)"]);
  });

  test("start at the real project root", () => {
    const options = { cwd: "/home/dev/other/link-app/src" };
    const permissions = permissionsOf('deny edit "./a" directory "../other"', options, {
      root: "/home/dev/other/link-app",
    });
    expect(permissions).toMatchObject({
      deny: ["Edit(//home/dev/app/a)", "Edit(//home/dev/app/.claude/worktrees/*/a)"],
      additionalDirectories: ["/home/dev/other"],
    });
  });

  test.for([
    ["linux", "/srv/[a] (b)", String.raw`Edit(//srv/\\[a\\] \(b\)/x)`],
    ["linux", "/", "Edit(//x)"],
    ["win32", String.raw`C:\work\app`, "Edit(//c/work/app/x)"],
  ])("take the root as plain text on %s: %s", ([platform, root, native]) => {
    expect(
      permissionsOf('deny edit "./x"', { cwd: root }, { platform, host: { realpath: (path) => path } }).deny,
    ).toEqual([native, native.replace("/x)", "/.claude/worktrees/*/x)")]);
  });

  test("keep each source's anchor and negations in loaded settings", () => {
    const settings = {
      project: denying("Read(/a)").settings,
      user: denying("Read(/b)", "Read(c*)", "Read(!cd)").settings,
    };
    const { table } = loadSettings({ cwd, ...places, reader: virtualDisk({ settings }).reader });
    const { deny } = withPolicy(table, { cwd }, places).settings.permissions;
    expect(deny).toEqual([
      "Read(~/.claude/b)",
      "Read(c*)",
      "Read(!cd)",
      "Read(//home/dev/app/a)",
      "Read(//home/dev/app/.claude/worktrees/*/a)",
    ]);
  });
});

describe("the caller's options", () => {
  const EXCEPTING = 'deny read ".env*" except ".env.example"';

  test("are kept, and not changed", () => {
    const permissions = { allow: ["WebSearch"], additionalDirectories: ["/srv"] };
    const options = {
      model: "opus",
      allowedTools: ["Read"],
      hooks: { Stop: [] },
      settings: { language: "fr", permissions },
    };
    const before = structuredClone(options);
    expect(adapt(`${TEAM} directory "/tmp"`, options)).toMatchObject({
      ...before,
      settings: {
        language: "fr",
        permissions: { allow: ["Bash(make *)", "WebSearch"], additionalDirectories: ["/srv", "/tmp"] },
      },
    });
    expect(options).toEqual(before);
  });

  test("may give settings as JSON, but not as a file", () => {
    expect(permissionsOf("", { settings: JSON.stringify(denying("WebFetch").settings) }).deny).toEqual(["WebFetch"]);
    expect(() => adapt("", { settings: "settings.json" })).toThrow(/pass `settings` as an object/);
  });

  test("cannot cancel the policy's rules with a negation", () => {
    expect(permissionsOf('deny native "Read(.env*)"', denying("Read(.env*)", "Read(!.env)")).deny).toEqual([
      "Read(.env*)",
      "Read(!.env)",
      "Read(./.env*)",
    ]);
  });

  test("are not cancelled by the policy's exceptions", () => {
    expect(permissionsOf(EXCEPTING, denying("Read(**/.env*)")).deny.at(-1)).toBe("Read(./**/.env*)");
    expect(() => adapt(EXCEPTING, denying("Read(*.pem)", "Read(!ca.pem)"))).toThrow(/cancel each other/);
  });

  test("keep a restriction that the policy turns off", () => {
    const permissions = { blockReadsOutsideWorkingDirectories: true };
    expect(
      permissionsOf("set blockReadsOutsideWorkingDirectories = false", { settings: { permissions } }),
    ).toMatchObject(permissions);
  });
});

test.for([
  ["", {}, "default", undefined],
  ["mode acceptEdits", {}, "acceptEdits", undefined],
  ["mode acceptEdits", { permissionMode: "plan" }, "plan", undefined],
  ["mode bypassPermissions", {}, "bypassPermissions", true],
  ["mode bypassPermissions", { allowDangerouslySkipPermissions: false }, "bypassPermissions", false],
  ["", { permissionMode: "bypassPermissions" }, "bypassPermissions", undefined],
  ["disable bypassPermissions", { permissionMode: "bypassPermissions" }, "default", undefined],
])("`%s` with %j starts in %s", ([policy, options, mode, mayBypass]) => {
  const { permissionMode, allowDangerouslySkipPermissions } = adapt(policy, options);
  expect([permissionMode, allowDangerouslySkipPermissions]).toEqual([mode, mayBypass]);
});

test("a prompt tool is not given a rival callback", () => {
  expect(adapt(TEAM, { permissionPromptToolName: "mcp__desk__approve" })).not.toHaveProperty("canUseTool");
});

test("what cannot be enforced is refused", () => {
  expect(() => withPolicy({ rules: [] })).toThrow(TableError);
  const managed = tableOf("set allowManagedPermissionRulesOnly = true", "managed");
  expect(() => withPolicy(managed, { cwd }, places)).toThrow(/only in managed settings/);
});
