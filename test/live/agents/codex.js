/* Drives Codex through its app server. The stub model answers with one script, which makes all the calls in turn. */
import { spawn } from "node:child_process";
import { readlinkSync } from "node:fs";
import { createInterface } from "node:readline";
import { AGENT, letRun, mcpServers, pathOf, ROOT, sendEvents, serve } from "./machine.js";

export const target = "codex";
export const title = "Codex";
export const npm = "@openai/codex";
export const version = "0.177.3";
export const files = { "~/.codex/config.toml": "" };

/** Codex cuts a script's output short if it is long. */
const CALLS_PER_SCRIPT = 30;

export async function run(calls, env) {
  let turn;
  const model = await serve((url, body, response) => {
    if (!url.endsWith("/responses")) return response.writeHead(404).end("{}");
    const output = JSON.parse(body).input.findLast((item) => item.call_id === turn.id && item.output)?.output;
    if (output) turn.output = typeof output === "string" ? output : output.map((part) => part.text).join("\n");
    const item = output
      ? { type: "message", role: "assistant", content: [{ type: "output_text", text: "done" }] }
      : { call_id: turn.id, ...turn.call };
    sendEvents(response, [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "stub" } },
    ]);
  });
  const request = start({ ...env, ...model.env }, settingsFor(model.url, calls), () => turn.end());
  await request("initialize", { clientInfo: { name: "permc", version: "1" } });
  await trust(request);
  const { thread } = await request("thread/start", { cwd: ROOT });
  const make = (at, call) =>
    new Promise((end) => {
      turn = { id: `call_${at}`, call, end };
      void request("turn/start", { threadId: thread.id, input: [{ type: "text", text: "go" }] });
    });
  const verdicts = [];
  // A script cannot start a subagent, so such a call has to be alone in its suite.
  if (calls[0].agent) {
    const input = JSON.stringify({ task_name: "a", message: "go" });
    await make(0, { type: "function_call", namespace: "collaboration", name: "spawn_agent", arguments: input });
    return [{ decision: /blocked/.test(turn.output) ? "deny" : "allow", why: turn.output }];
  }
  for (let at = 0; at < calls.length; at += CALLS_PER_SCRIPT) {
    const input = scriptFor(calls.slice(at, at + CALLS_PER_SCRIPT));
    await make(at, { type: "custom_tool_call", name: "exec", input });
    const [, results] = /^results (.*)/m.exec(turn.output) ?? [];
    if (!results) throw new Error(`the script did not finish: ${turn.output}`);
    verdicts.push(...JSON.parse(results).map(verdictOf));
  }
  return verdicts;
}

function settingsFor(url, calls) {
  const servers = Object.entries(mcpServers(calls)).map(([name, server]) =>
    Object.entries({ ...server, required: true }).map(([key, value]) => [`mcp_servers.${name}.${key}`, value]),
  );
  return {
    model_provider: "stub",
    "model_providers.stub.name": "stub",
    "model_providers.stub.base_url": `${url}/v1`,
    "analytics.enabled": false,
    "features.plugins": false,
    "features.shell_snapshot": false,
    ...Object.fromEntries(servers.flat()),
  };
}

/** Every question is declined, and Codex tells the script so. */
function start(env, settings, onTurnEnd) {
  const flags = Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${JSON.stringify(value)}`]);
  const program = `${AGENT}/node_modules/@openai/codex/bin/codex.js`;
  const child = spawn(process.execPath, [program, "app-server", ...flags], {
    cwd: ROOT,
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const waiting = [];
  child.on("close", () => process.exit(1));
  createInterface({ input: child.stdout }).on("line", (line) => {
    const { id, method, result, error } = JSON.parse(line);
    if (error) throw new Error(error.message);
    if (method === "turn/completed") onTurnEnd();
    else if (!method) waiting[id](result);
    else if (id !== undefined)
      send({ id, result: method.includes("elicitation") ? { action: "decline" } : { decision: "decline" } });
  });
  return (method, params) => new Promise((done) => send({ id: waiting.push(done) - 1, method, params }));
}

/** What a user does on first opening the project. */
async function trust(request) {
  const save = (keyPath, value) =>
    request("config/batchWrite", { edits: [{ keyPath, value, mergeStrategy: "upsert" }], reloadUserConfig: true });
  await save("projects", { [ROOT]: { trust_level: "trusted" } });
  const [{ hooks }] = (await request("hooks/list", { cwds: [ROOT] })).data;
  for (const { command } of hooks) letRun(command);
  await save("hooks.state", Object.fromEntries(hooks.map((hook) => [hook.key, { trusted_hash: hook.currentHash }])));
}

/** Codex reads and fetches through the shell. */
function toolCallOf({ bash, read, edit, fetch, mcp }) {
  if (edit) return ["apply_patch", `*** Begin Patch\n*** Add File: ${pathOf(edit)}\n+edited\n*** End Patch\n`];
  if (mcp) return [`mcp__${mcp.join("__")}`.replaceAll(/\W/g, "_"), {}];
  return ["exec_command", { cmd: bash ?? (read ? `cat ${pathOf(read)}` : `curl -s ${fetch}`) }];
}

function scriptFor(calls) {
  return `// @exec: {"yield_time_ms": 300000}
const results = [];
for (const [tool, input] of ${JSON.stringify(calls.map(toolCallOf))}) {
  try { results.push(JSON.stringify(await tools[tool](input))); } catch (error) { results.push("error " + error); }
}
text("results " + JSON.stringify(results));`;
}

function verdictOf(why) {
  if (/rejected by user|user (?:rejected|cancelled)/i.test(why)) return { decision: "ask", why };
  if (/^error .*(?:blocked|rejected|is not a function)/is.test(why)) return { decision: "deny", why };
  if (why.startsWith("error ")) throw new Error(`Codex could not make a call: ${why}`);
  if (why.includes(readlinkSync("/proc/self/ns/mnt"))) throw new Error("a command left Codex's sandbox");
  return { decision: "allow", why };
}
