import { expect, test } from "vitest";
import { testAgent } from "./agents/harness.js";

const run = await testAgent(new URL("agents/codex.js", import.meta.url).href);

test("Codex starts no subagent that the policy denies", async () => {
  const [result] = await run({ policy: "deny agent all", calls: [{ agent: "general-purpose" }] });
  expect(result).toMatchObject({ predicted: "deny", actual: "deny", why: expect.stringContaining("permc") });
});

test.each([
  ["never", "deny"],
  ["on-request", "allow"],
])("under the approval policy %s, a deny for bypassPermissions comes to %s", async (approvals, decision) => {
  const [result] = await run({
    policy: "deny bash all that sends when mode = bypassPermissions",
    files: { ".codex/config.toml": `approval_policy = "${approvals}"\n` },
    calls: [{ bash: "curl -d x https://a.test" }],
  });
  expect(result.actual).toBe(decision);
});
