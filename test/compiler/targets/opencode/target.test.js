import { readdirSync } from "node:fs";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { denialsOf } from "../../../../compiler/targets/opencode/denies.js";
import { tableOf } from "../../../support/policy.js";
import { exportingProject } from "../../../support/targets.js";

const POLICY = 'target opencode\nallow bash "make *"\nask bash "git push *"\ndeny bash "sudo *"\ndeny mcp "db" "drop"';

test.each([
  ['deny bash "git push *" with "-f"', ["git push -f *", "git push * -f"]],
  ['deny bash "rm *" except "rm a"', []],
  ['deny bash "curl a?b"', []],
  ['ask bash "rm *"', []],
  ['deny edit "./Dist/**"', ["Dist", "Dist/*"]],
  ['deny edit "*.pem"', ["*.pem", "*.pem/*"]],
  ['deny edit ".env.*"', [".env.*", "*/.env.*"]],
  ['deny edit "./*.md"', []],
  ['deny edit "id_*.key"', []],
  ['deny edit "./a/**/b"', []],
  ['deny read "~/.ssh/**"', ["~/.ssh/*"]],
  ['deny fetch "*.a.test"', []],
  ['deny mcp "db" "drop_*"', ["db_drop_*"]],
  ['deny mcp "db"', []],
])("%s is written as %j", (rule, expected) => {
  const denials = tableOf(`target opencode\n${rule}`).hook.rules.flatMap((it) => denialsOf(it, true));
  expect([...new Set(denials.map(([key, pattern]) => pattern ?? key))]).toEqual(expected);
});

describe("a build for opencode", () => {
  const OWN = '// top\n{\n  "permission": { // mine\n    // about\n    "bash": "deny",\n    "db_drop": "ask"\n  }\n}\n';

  test.each([
    ["as it is", OWN],
    ["with a BOM and CRLF", `\ufeff${OWN.replaceAll("\n", "\r\n")}`],
    ["on one line", '{"permission":{"bash":"deny","db_drop":"ask"}}'],
  ])("puts its rules around those of the user's file %s, and removing it restores that", (_, text) => {
    const project = exportingProject({ "opencode.jsonc": text });
    project.build(POLICY);
    expect(Object.entries(parse(project.read("opencode.jsonc").trim()).permission)).toEqual([
      ["**", "ask"],
      ["bash", "deny"],
      ["db_drop", "ask"],
      ["bas?", { "sudo *": "deny" }],
      ["shel?", { "sudo *": "deny" }],
    ]);
    expect(project.build().changes).toEqual([]);
    project.build('allow bash "ls"');
    expect(project.read("opencode.jsonc")).toBe(text);
    expect(readdirSync(project.root).sort()).toEqual([".claude", "opencode.jsonc"]);
  });

  test.each([
    ["ask", '{"permission":"ask"}'],
    ["allow", '{\n  "permission": "allow" // all\n}\n'],
    ["deny", '{\n  "permission": "deny",\n  "model": "a"\n}\n'],
  ])("keeps the meaning of a bare %s, and removing it restores that", (effect, text) => {
    const project = exportingProject({ "opencode.jsonc": text });
    expect(project.build(POLICY).diagnostics).toEqual([]);
    const rules = Object.entries(parse(project.read("opencode.jsonc")).permission);
    expect(rules.slice(0, 3)).toEqual([
      ["**", "ask"],
      ["*", effect],
      ["bas?", { "sudo *": "deny" }],
    ]);
    expect(project.build().changes).toEqual([]);
    project.build(`${POLICY}\ndeny bash "su *"`);
    project.build('allow bash "ls"');
    expect(project.read("opencode.jsonc")).toBe(text);
  });

  test("a user's policy goes to the user's folder, and leaves nothing behind", () => {
    const project = exportingProject({}, "user");
    project.build(`${POLICY}\ndeny edit "dist/out"`);
    expect(Object.keys(project.json("~/.config/opencode/opencode.json").permission)).toEqual([
      "**",
      "bas?",
      "shel?",
      "db_drop",
    ]);
    expect(project.read("~/.config/opencode/plugins/permc.js")).toContain(project.path("~/.claude/policy.hook.cjs"));
    project.build('allow bash "ls"');
    expect(project.has("~/.config/opencode")).toBe(false);
  });

  test("an observer makes nothing ask", () => {
    const project = exportingProject();
    project.build(`enforce hook observe\n${POLICY}`);
    expect(project.read("opencode.json")).not.toContain('"ask"');
  });
});
