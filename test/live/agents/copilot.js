/* Drives Copilot CLI in prompt mode, where it declines its own questions and tells the model so. */
import { execFileSync, spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { rootCertificates } from "node:tls";
import { chatModel, patchAdding, PROMPT, ranVerdict } from "./chat-model.js";
import { AGENT, letRun, mcpServers, pathOf, ROOT, write } from "./machine.js";

export const target = "copilot";
export const title = "Copilot";
export const npm = "@github/copilot";
export const version = "1.0.102";
export const files = { "~/.copilot/config.json": JSON.stringify({ trustedFolders: [ROOT] }) };

const REGISTRATIONS = [".github/hooks/permc.json", ".claude/settings.json", "~/.copilot/hooks/permc.json"];

/** With `patches`, the model is one of those that edit by `apply_patch`. What the command `afterwards` prints is the first `why`. */
export async function run(calls, env, { args = [], patches = false, afterwards } = {}) {
  for (const file of REGISTRATIONS.map(pathOf).filter(existsSync)) {
    for (const [, line] of readFileSync(file, "utf8").matchAll(/"bash": (".*")/g)) letRun(JSON.parse(line));
  }
  const model = await chatModel(calls, (call) => toolCallOf(call, patches));
  // With a proxy, it does not start without root certificates.
  write("/tmp/roots.pem", rootCertificates.join("\n"));
  const servers = Object.entries(mcpServers(calls)).map(([name, it]) => [name, { ...it, type: "local", tools: ["*"] }]);
  write("~/.copilot/mcp-config.json", JSON.stringify({ mcpServers: Object.fromEntries(servers) }));
  const program = `${AGENT}/node_modules/@github/copilot-linux-${process.arch}/copilot`;
  const child = spawn(program, ["--prompt", PROMPT, "--no-auto-update", "--disable-builtin-mcps", ...args], {
    cwd: ROOT,
    stdio: ["ignore", "ignore", "inherit"],
    env: {
      ...env,
      ...model.env,
      SSL_CERT_FILE: "/tmp/roots.pem",
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "10000000",
      COPILOT_MODEL: patches ? "gpt-5.1-codex" : "stub",
    },
  });
  // Its transcript is whole only once it has ended.
  const ended = new Promise((done) => child.on("close", done));
  const results = await Promise.race([model.results, ended]);
  if (!Array.isArray(results)) throw new Error(`Copilot ended early, with ${results}`);
  await ended;
  const verdicts = results.map(({ text }, at) => verdictOf(calls[at], text));
  if (afterwards) verdicts[0].why = execFileSync("/usr/bin/sh", ["-c", afterwards], { cwd: ROOT, encoding: "utf8" });
  return verdicts;
}

function toolCallOf({ bash, read, edit, fetch, mcp, grep }, patches) {
  if (read) return ["view", { path: pathOf(read) }];
  if (edit && patches) return ["apply_patch", { input: patchAdding(edit) }];
  if (edit) return ["create", { path: pathOf(edit), file_text: "edited\n" }];
  if (fetch) return ["web_fetch", { url: fetch }];
  if (grep) return ["grep", { pattern: grep, output_mode: "content" }];
  return mcp ? [mcp.join("-"), {}] : ["bash", { command: bash, description: "A scripted call" }];
}

function verdictOf(call, why) {
  if (/unable to ask user|no interactive user response/.test(why)) return { decision: "ask", why };
  return /^Denied by|^Permission .*denied/.test(why) ? { decision: "deny", why } : ranVerdict(call, why);
}
