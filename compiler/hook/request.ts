// Who calls the hook, and what Claude Code sends it. Every other target's adapter reads its own requests.
import { isModeName, isRecord, stringField } from "../../runtime/call.js";
import type { Input } from "../../runtime/core/index.js";
import type { Adapter, HookRequest } from "../../runtime/targets/adapter.js";
import { adapterOf, ADAPTERS } from "../../runtime/targets/adapters.js";

export function readPayload(text: string): Input {
  const payload: unknown = JSON.parse(text.trim());
  if (!isRecord(payload)) throw new TypeError("its input is not a JSON object");
  return payload;
}

/** The target that a registration names with `--target NAME`. The one in Claude Code's settings names none. */
export function registeredFor(args: readonly string[]): Adapter | undefined {
  return args[0] === "--target" ? adapterOf(args[1]) : undefined;
}

/** The other target that sent a payload through the registration in Claude Code's settings. */
export function borrowedBy(payload: Input): Adapter | undefined {
  return ADAPTERS.findLast(({ borrowed }) => borrowed?.recognizes(payload));
}

export interface ClaudeRequest extends HookRequest {
  /** False in a mode that this version does not know. */
  readonly mayApprove: boolean;
}

export function readClaudeRequest(payload: Input): ClaudeRequest {
  const { tool_name: tool, tool_input: input, permission_mode: mode } = payload;
  if (typeof tool !== "string" || tool === "" || !isRecord(input))
    throw new TypeError("its input has no `tool_name` and `tool_input`");
  return {
    call: { tool, input },
    options: {
      mode: isModeName(mode) ? mode : undefined,
      cwd: stringField(payload, "cwd"),
      agent: stringField(payload, "agent_type"),
    },
    mayApprove: mode === undefined || isModeName(mode),
    toolUseId: stringField(payload, "tool_use_id"),
    sessionId: stringField(payload, "session_id"),
  };
}
