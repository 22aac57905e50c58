import { type Call, type CallOptions, isModeName, isRecord } from "../../runtime/call.js";
import { stringField } from "../../runtime/tools/input.js";

/** What the client sends a PreToolUse hook. */
export interface Request {
  readonly call: Call;
  readonly options: CallOptions;
  /** The client runs in a mode that this version does not know, so the hook approves nothing. */
  readonly isUnknownMode: boolean;
  readonly toolUseId: string | undefined;
  readonly sessionId: string | undefined;
}

export function readRequest(text: string): Request {
  const json: unknown = JSON.parse(text.trim());
  if (!isRecord(json) || typeof json["tool_name"] !== "string" || !isRecord(json["tool_input"])) {
    throw new TypeError("its input has no `tool_name` and `tool_input`");
  }
  const mode = json["permission_mode"];
  return {
    call: { tool: json["tool_name"], input: json["tool_input"] },
    options: {
      mode: isModeName(mode) ? mode : undefined,
      cwd: stringField(json, "cwd"),
      agent: stringField(json, "agent_type"),
    },
    isUnknownMode: mode !== undefined && !isModeName(mode),
    toolUseId: stringField(json, "tool_use_id"),
    sessionId: stringField(json, "session_id"),
  };
}
