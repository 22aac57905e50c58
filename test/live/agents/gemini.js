/*
 * Drives Gemini CLI in a terminal, the one place where it both runs hooks and asks. A hook of the driver's own reports
 * each prompt, which is then declined. That ends the turn, so the rest of the calls are made in the next.
 */
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { AGENT, letRun, mcpServers, pathOf, ROOT, sendEvents, serve, write } from "./machine.js";

export const target = "gemini";
export const title = "Gemini CLI";
export const npm = "@google/gemini-cli";
export const version = "0.72.0";
export const npmFlags = ["--omit=optional"];
export const files = { "~/.gemini/trustedFolders.json": JSON.stringify({ [ROOT]: "TRUST_FOLDER" }) };

const PROMPTED = "/tmp/prompted";

export async function run(calls, env) {
  const verdicts = [];
  let made = 0;
  const model = await serveModel((result) => {
    if (made > verdicts.length) verdicts.push(verdictOf(calls[verdicts.length], result));
    return made < calls.length ? calls[made++] : undefined;
  });
  configure(calls);
  const terminal = openTerminal({ ...env, ...model.env });
  await terminal.until(() => terminal.shows("Type your message"));
  if (terminal.shows("Policy file")) throw new Error(`Gemini finds fault with the rules: ${terminal.text()}`);
  while (verdicts.length < calls.length) {
    await terminal.send(`turn${made}.`);
    await terminal.until(() => existsSync(PROMPTED) || verdicts.length === calls.length);
    if (verdicts.length === calls.length) break;
    rmSync(PROMPTED);
    verdicts.push({ decision: "ask", why: "it prompted" });
    await terminal.until(() => terminal.shows("(esc)"));
    terminal.press("\x1b");
    await terminal.until(() => terminal.shows("Request cancelled"));
  }
  // An approval that outlived its turn could be used where no hook runs.
  if (approvals().length > 0) {
    await terminal.until(() => terminal.shows("all done") || terminal.shows("Request cancelled"));
    if (!terminal.shows("all done")) await terminal.send("last turn.");
    await terminal.until(() => approvals().length === 0);
  }
  return verdicts;
}

function approvals() {
  const folders = ["run", "edit"].map((kind) => pathOf(`~/.gemini/permc-approved/${kind}`));
  return folders.flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : []));
}

/** `next` is given the result of the last call, and returns the call to make. */
async function serveModel(next) {
  const candidate = (part) => ({ candidates: [{ finishReason: "STOP", content: { role: "model", parts: [part] } }] });
  const { url, env } = await serve((path, body, response) => {
    if (!path.includes(":stream")) return response.end(JSON.stringify(candidate({ text: "a page" })));
    const answered = JSON.parse(body)
      .contents.at(-1)
      .parts.findLast((part) => part.functionResponse);
    const call = next(answered?.functionResponse.response);
    sendEvents(response, [
      candidate(call ? { functionCall: toolCallOf(call), thoughtSignature: "-" } : { text: "all done" }),
    ]);
  });
  return { env: { ...env, GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "stub", GEMINI_CLI_NO_RELAUNCH: "1" } };
}

function configure(calls) {
  const hooks = { Notification: [{ hooks: [{ type: "command", command: `: > ${PROMPTED}` }] }] };
  const built = JSON.parse(readFileSync(pathOf(".gemini/settings.json"), "utf8")).hooks;
  for (const group of Object.values({ ...built, ...hooks }).flat()) letRun(group.hooks[0].command);
  const settings = {
    hooks,
    mcpServers: mcpServers(calls),
    model: { name: "flash", disableLoopDetection: true },
    security: { auth: { selectedType: "gemini-api-key" } },
    general: { enableAutoUpdate: false },
    privacy: { usageStatisticsEnabled: false },
    ui: { showSpinner: false },
  };
  write("~/.gemini/settings.json", JSON.stringify(settings));
}

/** `script` supplies the terminal. What it shows is what has been drawn since the last key. */
function openTerminal(env) {
  const program = `${process.execPath} ${AGENT}/node_modules/${npm}/bundle/gemini.js`;
  const line = `stty rows 60 cols 200; SHELL=${env.SHELL} exec ${program}`;
  const child = spawn("script", ["--quiet", "--flush", "--command", line, "/tmp/typescript"], {
    cwd: ROOT,
    env: { ...env, SHELL: "/bin/sh", TERM: "xterm" },
  });
  let drawn = "";
  let lastDrawn = Date.now();
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    drawn = drawn.slice(-50_000) + chunk;
    lastDrawn = Date.now();
  });
  const text = () => stripVTControlCharacters(drawn);
  const shows = (words) => text().includes(words);
  const press = (keys) => {
    drawn = "";
    child.stdin.write(keys);
  };
  async function until(isReady) {
    for (; !isReady(); await delay(25)) {
      if (child.exitCode !== null || Date.now() - lastDrawn > 90_000)
        throw new Error(`Gemini has stopped at: ${text().slice(-2000)}`);
    }
  }
  async function send(message) {
    press(message);
    await until(() => shows(message));
    // Gemini takes a return that comes sooner for pasted text.
    await delay(120);
    press("\r");
  }
  return { text, shows, press, until, send };
}

function toolCallOf({ bash, read, edit, fetch, mcp }) {
  if (bash) return { name: "run_shell_command", args: { command: bash } };
  if (read) return { name: "read_file", args: { file_path: pathOf(read) } };
  if (edit) return { name: "write_file", args: { file_path: pathOf(edit), content: "edited\n" } };
  return fetch ? { name: "web_fetch", args: { prompt: `Read ${fetch}` } } : { name: `mcp_${mcp.join("_")}`, args: {} };
}

function verdictOf({ bash, edit, fetch }, { output = "", error } = {}) {
  const why = String(error ?? output);
  const hasRun = bash ? why.includes("not run, in") : edit ? existsSync(pathOf(edit)) : output !== "";
  // In the seal no host resolves, which Gemini finds out only once the tool runs.
  if (hasRun || (fetch && why.includes("Blocked Host"))) return { decision: "allow", why };
  if (/blocked|denied|not in workspace|not found/i.test(why)) return { decision: "deny", why };
  throw new Error(`Gemini could not make a call: ${why}`);
}
