import { setImmediate } from "node:timers/promises";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { loadSettings } from "permc";
import { createAuthorizer } from "permc/sdk";
import { world } from "../../conformance/world.js";
import { layOut } from "./disk.js";

const canUseTool = async () => ({ behavior: "allow" });

/** For each set of options, the codes of the warnings from the SDK, and from an authorizer set up alike. */
export async function shadowWarnings(cases) {
  layOut({});
  const { cwd } = world;
  // The SDK warns before it starts Claude Code, so none is needed.
  const noClient = { pathToClaudeCodeExecutable: "/usr/bin/true", settingsDelivery: "argv" };
  const results = [];
  for (const options of cases) {
    const { table } = loadSettings({ cwd, ...options });
    results.push({
      sdk: await warningsOf(() => query({ prompt: "", options: { ...options, ...noClient, canUseTool } }).close()),
      permc: await warningsOf(() => createAuthorizer(table, { cwd, mode: options.permissionMode, canUseTool })),
    });
  }
  return results;
}

async function warningsOf(action) {
  const codes = [];
  const note = ({ code }) => codes.push(code);
  process.on("warning", note);
  action();
  await setImmediate();
  process.off("warning", note);
  return codes;
}
