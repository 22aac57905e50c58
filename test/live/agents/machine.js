/* What a driver finds inside the seal, and the servers that it can start there. */
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const HOME = "/home/dev";
export const ROOT = "/home/dev/app";
/** The folder that the agent's package is installed in. */
export const AGENT = "/opt/agent";

/** The absolute path of a file that a call names. */
export function pathOf(file) {
  return resolve(ROOT, file.replace(/^~(?=\/)/, HOME));
}

export function write(file, content) {
  mkdirSync(dirname(pathOf(file)), { recursive: true });
  writeFileSync(pathOf(file), content);
}

let runnable = 0;

/** Has the stand-in for bash really run this line. It is for a hook's command, and never for a call's. */
export function letRun(line) {
  write(`/opt/runnable/${runnable++}`, line);
}

/** A stub model on loopback. With `env` it is the agent's proxy too, so whatever else the agent sends ends here. */
export async function serve(answer) {
  const server = createServer(async (request, response) => answer(request.url, await text(request), response));
  server.on("connect", (_, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, env: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" } };
}

export function sendEvents(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
}

/** For each MCP server that the calls name, the command that serves its tools. */
export function mcpServers(calls) {
  const program = fileURLToPath(new URL("mcp-server.js", import.meta.url));
  const servers = {};
  for (const [server, tool] of calls.flatMap(({ mcp }) => (mcp ? [mcp] : []))) {
    (servers[server] ??= { command: process.execPath, args: [program] }).args.push(tool);
  }
  return servers;
}
