// Copilot's `events.jsonl` files, one for each session. A call has a start event whether or not it was then allowed.
import { join } from "node:path";
import { isRecord, stringField } from "../../../runtime/call.js";
import { callOf } from "../../../runtime/targets/copilot/adapter.js";
import { copilotHome } from "../../../runtime/targets/copilot/own-settings.js";
import type { TranscriptEntry, Transcripts } from "../target.js";

export const transcripts: Transcripts = {
  folder: (host) => join(copilotHome(host), "session-state"),
  open(first) {
    if (first["type"] !== "session.start") return undefined;
    let cwd: string | undefined;
    return ({ type, data, id }): TranscriptEntry => {
      if (!isRecord(data)) return { cwd, calls: [] };
      const { context = data, toolName, mcpServerName: server, mcpToolName: tool } = data;
      if (String(type).startsWith("session.") && isRecord(context)) cwd = stringField(context, "cwd") ?? cwd;
      if (type !== "tool.execution_start" || typeof toolName !== "string") return { cwd, calls: [] };
      const name = typeof server === "string" && typeof tool === "string" ? `mcp__${server}__${tool}` : toolName;
      // The event's id is unique, which the id that a model gives to a call need not be.
      return { cwd, calls: [{ call: callOf(name, data["arguments"]), id: typeof id === "string" ? id : undefined }] };
    };
  },
};
