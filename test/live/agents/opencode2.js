/* Drives opencode 2 through the Agent Client Protocol. */
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chatModel, patchAdding, PROMPT } from "./chat-model.js";
import { AGENT, pathOf, ROOT } from "./machine.js";
import { launch, verdictsOf } from "./opencode-shared.js";

export const target = "opencode";
export const title = "opencode 2";
/** The program that `@opencode/cli` installs. */
export const npm = `@opencode/cli-linux-${process.arch}`;
export const version = "2.2.5";

/** It connects to MCP servers in the background, and does not say when it has. */
const CONNECT_TIME = 8000;

export async function run(calls, env, { patches = false, agent = "build" } = {}) {
  const model = await chatModel(calls, (call) => toolCallOf(call, patches));
  const child = launch(`${AGENT}/node_modules/${npm}/bin/opencode`, ["acp"], { calls, env, model, patches });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const waiting = [];
  const request = (method, params) => new Promise((done) => send({ id: waiting.push(done) - 1, method, params }));

  const asked = new Set();
  createInterface({ input: child.stdout }).on("line", (line) => {
    const { id, method, params, result, error } = JSON.parse(line);
    if (error) throw new Error(JSON.stringify(error));
    if (!method) waiting[id](result);
    if (method !== "session/request_permission") return;
    asked.add(params.toolCall.toolCallId);
    const { optionId } = params.options.find(({ kind }) => kind === "allow_once");
    send({ id, result: { outcome: { outcome: "selected", optionId } } });
  });
  await request("initialize", { protocolVersion: 1, clientCapabilities: {} });
  const { sessionId } = await request("session/new", { cwd: ROOT, mcpServers: [] });
  await request("session/set_mode", { sessionId, modeId: agent });
  if (calls.some(({ mcp }) => mcp)) await sleep(CONNECT_TIME);
  void request("session/prompt", { sessionId, prompt: [{ type: "text", text: PROMPT }] });
  return verdictsOf(calls, model, asked);
}

/** The model reaches MCP tools only from a script, which can also fetch. */
function toolCallOf({ bash, read, edit, fetch, mcp, script }, patches) {
  if (read) return ["read", { path: pathOf(read) }];
  if (edit && patches) return ["patch", { patchText: patchAdding(edit) }];
  if (edit) return ["write", { path: pathOf(edit), content: "edited\n" }];
  if (fetch) return ["webfetch", { url: fetch, format: "text" }];
  if (mcp) return ["execute", { code: `return await tools["${mcp[0]}"]["${mcp[1]}"]({})` }];
  return script ? ["execute", { code: script }] : ["shell", { command: bash }];
}
