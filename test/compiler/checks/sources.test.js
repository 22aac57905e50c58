import { expect, test } from "vitest";
import { checkSources } from "../../../compiler/checks/index.js";
import { compiled, found, settingsOf } from "../../support/checks.js";
import { memoryHost, ROOT } from "../../support/policy.js";

/** `files` are settings by source, each named for it. */
function together(files, policy) {
  const settings = Object.entries(files).map(([source, json]) => settingsOf(source, json));
  const diagnostics = checkSources({
    settings,
    policies: policy ? [compiled(policy)] : [],
    root: ROOT,
    host: memoryHost(),
  });
  return diagnostics.map(({ severity, code, file }) => `${severity} ${code} ${file.split("/").at(-1)}`);
}

test("ignored-setting: a mode counts in user settings and not in a project's", () => {
  const permissions = { defaultMode: "bypassPermissions" };
  expect(found("ignored-setting", permissions)[0].message).toContain("`bypassPermissions` in project settings");
  expect(found("ignored-setting", permissions, { source: "user" })).toEqual([]);
});

test("ignored-setting: guards that managed settings overrule are an error, and shadow nothing", () => {
  const managed = { allowManagedPermissionRulesOnly: true, permissions: { allow: ["WebSearch"] } };
  expect(together({ managed }, 'deny tool "WebSearch"')).toEqual(["error ignored-setting policy.perm"]);
});

test("hooks-disabled: `allowManagedHooksOnly` counts in managed settings alone", () => {
  expect(together({ managed: { allowManagedHooksOnly: true } }, "enforce hook")).toEqual([
    "warning hooks-disabled policy.perm",
  ]);
  expect(together({ user: { allowManagedHooksOnly: true } }, "enforce hook")).toEqual(["warning ignored-setting user"]);
});

test("leaky-deny: another source's allow rule or mode makes a leak a warning", () => {
  const policy = 'deny bash "git push *"';
  expect(together({}, policy)).toEqual(["info leaky-deny policy.perm"]);
  expect(together({ local: { permissions: { allow: ["Bash(git -C:*)"] } } }, policy)).toEqual([
    "warning leaky-deny policy.perm",
  ]);
  expect(together({ user: { permissions: { defaultMode: "bypassPermissions" } } }, policy)).toEqual([
    "warning leaky-deny policy.perm",
  ]);
});

test("never-bypassed: another source's allow rule, mode or directory breaks an invariant", () => {
  const policy = 'never allow bash "curl *" never allow read "/srv/**"';
  const warning = ["warning never-bypassed policy.perm"];
  const allow = ["Bash(curl -s:*)"];
  expect(together({ local: { permissions: { allow } } }, policy)).toEqual(warning);
  expect(together({ local: { permissions: { additionalDirectories: ["/srv/a"] } } }, policy)).toEqual(warning);
  expect(together({ user: { permissions: { defaultMode: "acceptEdits" } } }, 'never allow edit "./a"')).toEqual(
    warning,
  );
  expect(together({ local: { permissions: { allow: ["Bash(make *)"] } } }, policy)).toEqual([]);
  expect(
    together({ local: { permissions: { allow, ask: ["Bash(curl * *)", "Bash(curl -s)"] } } }, policy),
  ).not.toContain(warning[0]);
  expect(together({ local: { permissions: { allow } } }, `${policy} allow bash "curl x"`)).toEqual([]);
});

test.each([
  ['never allow bash "curl *"', { sandbox: { enabled: true, autoAllowBashIfSandboxed: true } }],
  ['never allow edit "./a"', { permissions: { defaultMode: "acceptEdits" } }],
  ['never allow read "/srv/**"', { permissions: { additionalDirectories: ["/srv/a"] } }],
])("never-bypassed: a setting that breaks `%s` is an error in the project's file alone", (policy, settings) => {
  expect(together({ project: settings }, policy)).toEqual(["error never-bypassed policy.perm"]);
  expect(together({ local: settings, project: {} }, policy)).toEqual(["warning never-bypassed policy.perm"]);
  expect(together({ local: settings, project: settings }, policy)).toEqual(["error never-bypassed policy.perm"]);
});
