/* The Claude Code CLI, which loads local settings differently from the SDK. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { serveModel } from "./model.js";
import { idOf, MAIN_PROMPT, scriptsFor } from "./script.js";
import { environment } from "./session.js";
import { Witness } from "./witness.js";

/** Has the CLI face each call, and resolves to a `{ decision, reply }` for each. Its questions are answered no. */
export async function runCli({ calls, cwd, mode = "default", args = [], env }) {
  const url = await serveModel(scriptsFor(calls));
  const streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  const options = ["--print", ...streams, "--permission-prompt-tool", "stdio", "--permission-mode", mode, ...args];
  const child = spawn("/opt/bin/claude", options, {
    cwd,
    env: { ...environment(url), ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const witness = new Witness();
  send({ type: "user", message: { role: "user", content: MAIN_PROMPT } });
  for await (const line of createInterface(child.stdout)) {
    const message = JSON.parse(line);
    witness.saw(message);
    if (message.type === "result") return calls.map((_call, index) => witness.outcome(idOf(index)));
    if (message.type !== "control_request") continue;
    witness.asked(message.request.tool_use_id);
    const response = { behavior: "deny", message: "Not now." };
    send({ type: "control_response", response: { subtype: "success", request_id: message.request_id, response } });
  }
  throw new Error("the CLI exited without a result");
}
