import { expect, test } from "vitest";
import { maskSetting, maskSettingsIn } from "../../compiler/setting-value.js";

test.each([
  ["env.API_TOKEN", "hunter2x", "[redacted]"],
  ["env.STRIPE", "hunter2x", "[redacted]"],
  ["env.DB_PASS", "123", "[redacted]"],
  ["env.PIN", 123456, "[redacted]"],
  ["env.HOOK", "https://a.test/hunter2x", "[redacted]"],
  ["env.PROXY", "https://a.test:8080", "https://a.test:8080"],
  ["env", { A: "hunter2x", DEBUG: "1" }, { A: "[redacted]", DEBUG: "1" }],
  ["hooks.PreToolUse", [{ url: "a", headers: { X: "hunter2x" } }], [{ url: "a", headers: { X: "[redacted]" } }]],
  ["apiKeyHelper", "echo 'hunter2x;' | cat", "echo [redacted]| cat"],
  ["apiKeyHelper", "./key.sh", "./key.sh"],
  ["sandbox.network.allowedDomains", ["a.test"], ["a.test"]],
])("%s = %j is shown as %j", (key, value, shown) => {
  expect(maskSetting(key, value)).toEqual(shown);
});

test.each([
  ['set env.STRIPE = "hunter2x"', "set env.STRIPE = [redacted]"],
  ['set model = "a" set env.A = "hunter2x"', 'set model = "a" set env.A = [redacted]'],
  ['{"model": "a", "env": {"STRIPE": "hunter2x"}}', '{"model": "a", "env": {"STRIPE": [redacted]}}'],
  ['set env.DEBUG = "1"', 'set env.DEBUG = "1"'],
])("the line %s is masked as %s", (line, masked) => {
  expect(maskSettingsIn(line)).toBe(masked);
});
