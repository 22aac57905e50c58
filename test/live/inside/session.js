import { query } from "@anthropic-ai/claude-agent-sdk";
import { world } from "../../conformance/world.js";
import { serveModel } from "./model.js";
import { idOf, MAIN_PROMPT, scriptsFor, toolOptionsFor } from "./script.js";
import { Witness } from "./witness.js";

/**
 * Has the real client face each of a suite's calls, and resolves to `{ client, outcomes }`: its version, and a
 * `{ decision, reply }` for each call. `adapt` may change the options of `query()`, and `prepare` gets the running query
 * before the first prompt.
 */
export async function runSession(suite, adapt = (options) => options, prepare = () => {}) {
  const witness = new Witness();
  const url = await serveModel(scriptsFor(suite.calls));
  const options = adapt(optionsFor(suite, witness, url));
  let client;
  const running = query({ prompt: openPrompt(() => prepare(running)), options });
  for await (const message of running) {
    witness.saw(message);
    client ??= message.claude_code_version;
    if (message.type !== "result") continue;
    const outcomes = suite.calls.map((_call, index) => witness.outcome(idOf(index)));
    if (outcomes.every(Boolean)) return { client, outcomes };
    throw new Error(`the session ended before call ${outcomes.indexOf(undefined)}: ${JSON.stringify(message)}`);
  }
  throw new Error("Claude Code exited without a result");
}

/** Callbacks need streamed input. */
async function* openPrompt(prepare) {
  await Promise.resolve().then(prepare);
  yield { type: "user", parent_tool_use_id: null, message: { role: "user", content: MAIN_PROMPT } };
}

function optionsFor({ mode, hook, calls, options }, witness, url) {
  const approved = new Set(calls.flatMap(({ approve }, index) => (approve ? idOf(index) : [])));
  return {
    cwd: world.cwd,
    permissionMode: mode,
    allowDangerouslySkipPermissions: mode === "bypassPermissions",
    persistSession: false,
    // Without a real model there is no classifier, which plan mode would otherwise consult.
    settings: { permissions: { disableAutoMode: "disable" }, skipWebFetchPreflight: true },
    ...toolOptionsFor(calls),
    ...options,
    env: environment(url),
    hooks: { ...witness.hooks(), ...(hook && { PreToolUse: [answering({ permissionDecision: hook })] }) },
    async canUseTool(_tool, _input, { toolUseID }) {
      witness.asked(toolUseID);
      return approved.has(toolUseID) ? { behavior: "allow" } : { behavior: "deny", message: "Not now." };
    },
  };
}

/** A PreToolUse hook with one answer to every call. */
export function answering(answer) {
  return { hooks: [async () => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...answer } })] };
}

export function environment(url) {
  return {
    ...process.env,
    SHELL: "/bin/bash",
    CLAUDE_CODE_SHELL_PREFIX: "/opt/permc/test/live/inside/shell-prefix",
    ANTHROPIC_API_KEY: "none",
    ANTHROPIC_BASE_URL: url,
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTO_COMPACT: "1",
  };
}
