/* The generated plugin, called as each version calls it. The live tests hold these stand-ins to the real programs. */
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { exportingProject } from "../../../support/targets.js";

const POLICY = 'target opencode\nallow bash "make *"\nask bash "git push *"\ndeny bash "sudo *"';
const OWN = { "make check *": "ask", "make deploy *": "deny", "mine *": "allow", "git *": "allow" };

async function version1(plugin, directory) {
  let reply;
  const permission = [
    { permission: "*", pattern: "*", action: "allow" },
    { permission: "**", pattern: "*", action: "ask" },
  ];
  const client = {
    app: { agents: async () => ({ data: [{ name: "build", permission }] }) },
    postSessionIdPermissionsPermissionId: async ({ body }) => (reply = body.response),
  };
  const hooks = await plugin.server({ client, directory });
  const config = { permission: { bash: OWN, "**": "ask" } };
  await hooks.config(config);
  expect(JSON.stringify(config)).toMatch(/^{"permission":{"\*\*":"ask","bash":(?!.*allow)/);
  await hooks["chat.params"]({ sessionID: "s", agent: "build" });
  return async (command) => {
    reply = undefined;
    await hooks["tool.execute.before"]({ tool: "bash", sessionID: "s", callID: "c" }, { args: { command } });
    const properties = { sessionID: "s", permission: "bash", patterns: [command], tool: { callID: "c" } };
    await hooks.event({ event: { type: "permission.asked", properties } });
    return { once: "allow", reject: "deny" }[reply] ?? "ask";
  };
}

async function version2(plugin, directory) {
  const hooks = {};
  const hook = (name, listener) => (hooks[name] = listener);
  const rules = [["*", "*", "allow"], ...Object.entries(OWN).map((it) => ["shell", ...it]), ["**", "*", "ask"]];
  const permissions = rules.map(([action, resource, effect]) => ({ action, resource, effect }));
  const agent = { transform() {}, get: async () => ({ data: { permissions } }) };
  await plugin.setup({ agent, location: { directory }, permission: { hook }, tool: { hook } });
  let calls = 0;
  return async (command) => {
    const source = { messageID: "m", id: calls++ };
    await hooks["execute.before"]({ ...source, tool: "shell", input: { command } });
    const check = { action: "shell", resources: [command], source, effect: "ask" };
    await hooks.evaluate(check);
    return check.effect;
  };
}

describe.each([version1, version2])("%o", { timeout: 60_000 }, (start) => {
  test("carries out the policy, keeps the user's own rules, and blocks without a hook", async () => {
    const project = exportingProject();
    project.build(POLICY);
    const plugin = await import(pathToFileURL(project.path(".opencode/plugins/permc.js")).href);
    const decide = await start(plugin.default, project.root);
    const expected = {
      make: "allow",
      "make check": "ask",
      "make deploy": "deny",
      mine: "allow",
      "git push": "ask",
      other: "ask",
    };
    for (const [command, effect] of Object.entries(expected))
      expect([command, await decide(command)]).toEqual([command, effect]);
    await expect(decide("env sudo ls")).rejects.toThrow(/deny rule/);
    project.write(".claude/policy.hook.cjs", "");
    await expect(decide("make")).rejects.toThrow(/could not run/);
  });
});
