/* What the drivers of opencode 1 and 2 share. Each approves the questions that reach it, and notes which calls had one. */
import { spawn } from "node:child_process";
import { ranVerdict } from "./chat-model.js";
import { mcpServers, ROOT } from "./machine.js";

const DENIED =
  /permc: |rule which prevents|Permission denied|may not use the tool|unavailable tool|Unknown tool|No tool named|rejected permission|outside the Plan/;

/** Starts the program with the stub model and the calls' MCP servers. The model's name decides how it edits. */
export function launch(program, command, { calls, env, model, patches }) {
  const name = patches ? "gpt-5" : "stub";
  const servers = Object.entries(mcpServers(calls));
  const config = {
    shell: "/usr/bin/bash",
    model: `stub/${name}`,
    provider: {
      stub: {
        npm: "@ai-sdk/openai-compatible",
        options: { baseURL: `${model.url}/v1`, apiKey: "none" },
        models: { [name]: {} },
      },
    },
    mcp: Object.fromEntries(servers.map(([key, it]) => [key, { type: "local", command: [it.command, ...it.args] }])),
    snapshot: false,
    autoupdate: false,
  };
  const own = {
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    npm_config_offline: "true",
  };
  const child = spawn(program, command, {
    cwd: ROOT,
    env: { ...env, ...model.env, ...own },
    stdio: ["pipe", "pipe", "inherit"],
  });
  child.on("close", () => process.exit(1));
  return child;
}

export async function verdictsOf(calls, model, asked) {
  return (await model.results).map(({ id, text: why }, at) => {
    if (DENIED.test(why)) return { decision: "deny", why };
    return asked.has(id) ? { decision: "ask", why } : ranVerdict(calls[at], why);
  });
}
