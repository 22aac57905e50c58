/* An MCP server whose tools are its arguments. They do nothing. */
import { createInterface } from "node:readline";

const tools = process.argv
  .slice(2)
  .map((name) => ({ name, description: name, inputSchema: { type: "object", properties: {} } }));

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "stub", version: "1" },
    },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: "the tool ran" }] },
  }[method];
  const reply = result ? { result } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
