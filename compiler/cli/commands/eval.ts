import { once } from "node:events";
import type { Command } from "commander";
import { type Call, type CallOptions, isModeName, isRecord } from "../../../runtime/call.js";
import { MODES } from "../../../runtime/core/index.js";
import { isTargetName, TARGET_NAMES } from "../../../runtime/targets/names.js";
import { domainOfTool } from "../../analysis/examples.js";
import { parseJsonObject } from "../../calls.js";
import { forEachLine, LONGEST_LINE } from "../../project/replay/lines.js";
import { printableJson } from "../../text.js";
import { action, examples } from "../command.js";
import { readGiven, withGivenFlags } from "../given.js";
import { EXIT, print } from "../output.js";
import { openSession, type Session, type SessionFlags, withSessionFlags } from "../session.js";

export function register(program: Command): void {
  withGivenFlags(withSessionFlags(program.command("eval")))
    .summary("decide calls given as JSON Lines")
    .description(
      'Read one call a line, as {"tool", "input"}, and print one decision a line. A line may also give "mode", "agent", "target", "cwd", "branch", "env" and "context".',
    )
    .option("--json", "has no effect: the output is always JSON")
    .addHelpText("after", examples(`echo '{"tool":"Bash","input":{"command":"git push -f"}}' | permc eval`))
    .action(action(run));
}

async function run(flags: SessionFlags): Promise<number> {
  const session = openSession(flags);
  if (!session) return EXIT.failure;
  await forEachLine(pacedInput(), (line) => {
    if (line?.trim() !== "") print(printableJson(answer(line, session)));
  });
  return EXIT.success;
}

/** Reads no further while the answers so far wait for their reader. */
async function* pacedInput(): AsyncIterable<Buffer> {
  for await (const chunk of process.stdin) {
    yield chunk as Buffer;
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
  }
}

function answer(line: string | undefined, { engine, options }: Session): object {
  try {
    if (line === undefined) throw new RangeError(`the line is over the limit of ${LONGEST_LINE / 2 ** 20} MB`);
    const request = parseJsonObject(line.trim());
    return engine.decide(readCall(request), readOptions(request, options));
  } catch (cause) {
    return { decision: "deny", error: (cause as Error).message };
  }
}

function readCall({ tool, input: given, requiresUserInteraction, organizationAsk }: Record<string, unknown>): Call {
  if (typeof tool !== "string" || tool === "") throw new TypeError("`tool` must be a tool's name");
  // A tool whose rules look into its input cannot be judged without one.
  const input = given ?? (domainOfTool(tool) === undefined ? {} : undefined);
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
  const target = request["target"] ?? defaults.target;
  if (target !== undefined && !isTargetName(target))
    throw new TypeError(`\`target\` must be one of ${TARGET_NAMES.join(", ")}`);
  return { ...defaults, ...readGiven(request, defaults), target, mode, agent };
}
