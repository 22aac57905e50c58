import type { Command } from "commander";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { type Call, type CallOptions, isModeName, isRecord, MODES } from "../../../runtime/call.js";
import { parseJsonObject } from "../../calls.js";
import { printableJson } from "../../text.js";
import { action, examples } from "../command.js";
import { EXIT } from "../output.js";
import { openSession, type Session, type SessionFlags, withSessionFlags } from "../session.js";

export function register(program: Command): void {
  withSessionFlags(program.command("eval"))
    .summary("decide calls given as JSON Lines")
    .description('Read one call a line, as {"tool", "input", "mode"?, "agent"?}, and print one decision a line.')
    .option("--json", "accepted for symmetry: the output is always JSON")
    .addHelpText("after", examples(`echo '{"tool":"Bash","input":{"command":"git push -f"}}' | permc eval`))
    .action(action(run));
}

async function run(flags: SessionFlags): Promise<number> {
  const session = openSession(flags);
  if (!session) return EXIT.failure;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === "") continue;
    if (!process.stdout.write(`${printableJson(answer(line.trim(), session))}\n`)) await once(process.stdout, "drain");
  }
  return EXIT.success;
}

function answer(line: string, { engine, options }: Session): object {
  try {
    const request = parseJsonObject(line);
    return engine.decide(readCall(request), readOptions(request, options));
  } catch (cause) {
    return { decision: "deny", error: (cause as Error).message };
  }
}

function readCall({ tool, input = {}, requiresUserInteraction, organizationAsk }: Record<string, unknown>): Call {
  if (typeof tool !== "string" || tool === "") throw new TypeError("`tool` must be a tool's name");
  if (!isRecord(input)) throw new TypeError("`input` must be an object");
  return {
    tool,
    input,
    requiresUserInteraction: Boolean(requiresUserInteraction),
    organizationAsk: Boolean(organizationAsk),
  };
}

function readOptions(request: Record<string, unknown>, defaults: CallOptions): CallOptions {
  const [mode, agent] = [request["mode"] ?? defaults.mode, request["agent"] ?? defaults.agent];
  if (mode !== undefined && !isModeName(mode)) throw new TypeError(`\`mode\` must be one of ${MODES.join(", ")}`);
  if (agent !== undefined && typeof agent !== "string") throw new TypeError("`agent` must be a subagent's name");
  return { ...defaults, mode, agent };
}
