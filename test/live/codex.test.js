import { expect, test } from "vitest";
import { testAgent } from "./agents/harness.js";

const run = await testAgent(new URL("agents/codex.js", import.meta.url).href);

test("Codex starts no subagent that the policy denies", async () => {
  const [result] = await run({ policy: "deny agent all", calls: [{ agent: "general-purpose" }] });
  expect(result).toMatchObject({ predicted: "deny", actual: "deny", why: expect.stringContaining("permc") });
});
