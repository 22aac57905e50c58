/* A stand-in for the Messages API that plays scripts. */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * `scripts` maps a prompt to the `tool_use` blocks that answer it, one a turn. Any other conversation, and a script that
 * has run out, gets a word of text. Resolves to the server's URL.
 */
export async function serveModel(scripts) {
  const queues = [...scripts].map(([prompt, blocks]) => ({ prompt, blocks: [...blocks] }));
  let replies = 0;
  const server = createServer(async (request, response) => {
    if (new URL(request.url, "http://stub").pathname !== "/v1/messages") return response.writeHead(404).end();
    const { model, messages, output_config: output } = await json(request);
    // Side requests, such as the one for a title, quote the prompt too, but ask for a format.
    const opening = output?.format ? "" : JSON.stringify(messages[0]);
    const block = queues.find(({ prompt }) => opening.includes(prompt))?.blocks.shift();
    const events = eventsOf({ id: `msg_${++replies}`, model }, block);
    response.setHeader("content-type", "text/event-stream");
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  // Claude Code has this server for its proxy too, so an approved fetch fails here at once.
  server.on("connect", (_request, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

function eventsOf(identity, call) {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const [block, delta, reason] = call
    ? [{ ...call, input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(call.input) }, "tool_use"]
    : [{ type: "text", text: "" }, { type: "text_delta", text: "Done." }, "end_turn"];
  return [
    { type: "message_start", message: { ...identity, type: "message", role: "assistant", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: reason }, usage },
    { type: "message_stop" },
  ];
}
