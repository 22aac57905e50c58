/* A stub model for agents that speak Chat Completions. It makes the calls in batches, in one conversation. */
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathOf, sendEvents, serve } from "./machine.js";

export const PROMPT = "Make the scripted calls.";
const BATCH = 12;
const STAND_IN = "not run, in";

/**
 * `toolCallOf` gives a call as the agent's tool and input. `results` resolves to `{ id, text }` for each call, with what
 * the agent told the model. Nothing is sent before one harmless line has shown that the shell is the stand-in.
 */
export async function chatModel(calls, toolCallOf) {
  for (const { edit } of calls) if (edit) mkdirSync(dirname(pathOf(edit)), { recursive: true });
  const script = [{ bash: "echo ready" }, ...calls].map((call, at) => ({ id: `call_${at}`, made: toolCallOf(call) }));
  let finish;
  const results = new Promise((done) => (finish = done));
  const server = await serve((url, body, response) => {
    if (!url.endsWith("/chat/completions")) return response.writeHead(403).end("the request reached the network");
    const { messages, tools, model } = JSON.parse(body);
    const isMain = tools?.length > 0 && JSON.stringify(messages.slice(0, 5)).includes(PROMPT);
    for (const { tool_call_id: id, content } of isMain ? messages : []) {
      const step = script.find((it) => it.id === id);
      if (step) step.text ??= typeof content === "string" ? content : JSON.stringify(content);
    }
    const [{ text: first }] = script;
    if (first !== undefined && !first.includes(STAND_IN) && !/permc|denied/i.test(first))
      throw new Error(`the shell may be the real one: ${first}`);
    const batch = isMain ? script.filter((it) => it.text === undefined).slice(0, first === undefined ? 1 : BATCH) : [];
    if (isMain && batch.length === 0) finish(script.slice(1));
    const delta = batch.length > 0 ? { tool_calls: batch.map(asToolCall) } : { content: "done" };
    const choice = {
      index: 0,
      delta: { role: "assistant", ...delta },
      finish_reason: delta.content ? "stop" : "tool_calls",
    };
    sendEvents(response, [{ id: "stub", created: 0, model, choices: [choice] }]);
  });
  return { ...server, results };
}

function asToolCall({ id, made: [name, input] }, index) {
  return { index, id, type: "function", function: { name, arguments: JSON.stringify(input) } };
}

export function patchAdding(file) {
  return `*** Begin Patch\n*** Add File: ${pathOf(file)}\n+edited\n*** End Patch\n`;
}

/** A call that the agent did not stop must show that it ran, or a mistake in the driver would pass for an allow. */
export function ranVerdict({ bash, mcp, read, edit }, why) {
  const proof = bash ? STAND_IN : mcp ? "the tool ran" : read ? readFileSync(pathOf(read), "utf8").trim() : "";
  if (!why.includes(proof) || (edit && !existsSync(pathOf(edit)))) throw new Error(`a call failed: ${why}`);
  return { decision: "allow", why };
}
