/* Drives opencode 1 through its server. */
import { get } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chatModel, patchAdding, PROMPT } from "./chat-model.js";
import { AGENT, pathOf } from "./machine.js";
import { launch, verdictsOf } from "./opencode-shared.js";

export const target = "opencode";
export const title = "opencode 1";
/** The program that `opencode-ai` installs. */
export const npm = `opencode-linux-${process.arch}`;
export const version = "1.19.5";

/** A question is the user's if the plugin has not answered it after this many requests to the server. */
const PLUGIN_TURNS = 25;

export async function run(calls, env, { patches = false, agent = "build" } = {}) {
  const model = await chatModel(calls, (call) => toolCallOf(call, patches));
  const child = launch(`${AGENT}/node_modules/${npm}/bin/opencode`, ["serve"], { calls, env, model, patches });
  const url = await new Promise((done) =>
    createInterface({ input: child.stdout }).on(
      "line",
      (line) => /http\S+/.test(line) && done(/http\S+/.exec(line)[0]),
    ),
  );
  const post = (route, body) =>
    fetch(url + route, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });

  const asked = new Set();
  const answered = new Set();
  async function answer({ id, tool }) {
    // Each round trip lets a busy server catch up, so a slow machine does not turn an approval into a question.
    for (let turn = 0; turn < PLUGIN_TURNS && !answered.has(id); turn++)
      await sleep(200).then(() => fetch(`${url}/path`));
    if (answered.has(id)) return;
    asked.add(tool.callID);
    await post(`/permission/${id}/reply`, { reply: "once" });
  }
  const input = await new Promise((done) => get(`${url}/event`, done));
  createInterface({ input }).on("line", (line) => {
    const { type, properties: it } = line.startsWith("data:") ? JSON.parse(line.slice("data:".length)) : {};
    if (type === "permission.asked") void answer(it);
    if (type === "permission.replied") answered.add(it.requestID);
    // A rejected question ends the turn.
    if (type === "session.idle") void prompt();
  });
  const { id } = await (await post("/session", { title: "Scripted" })).json();
  const prompt = () => post(`/session/${id}/prompt_async`, { agent, parts: [{ type: "text", text: PROMPT }] });
  await prompt();
  return verdictsOf(calls, model, asked);
}

function toolCallOf({ bash, read, edit, fetch, mcp }, patches) {
  if (read) return ["read", { filePath: pathOf(read) }];
  if (edit && patches) return ["apply_patch", { patchText: patchAdding(edit) }];
  if (edit) return ["write", { filePath: pathOf(edit), content: "edited\n" }];
  if (fetch) return ["webfetch", { url: fetch, format: "text" }];
  return mcp ? [mcp.join("_"), {}] : ["bash", { command: bash }];
}
