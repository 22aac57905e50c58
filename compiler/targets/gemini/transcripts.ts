// Gemini's chat files. A message is written again whenever it changes, and only its first copy has the model's own
// arguments, before any hook changed them. Lines that edit the history are skipped, since they drop declined calls.
import { join } from "node:path";
import { type Call, isRecord, stringField } from "../../../runtime/call.js";
import type { Input } from "../../../runtime/core/index.js";
import { geminiHome } from "../../../runtime/targets/gemini/own-rules.js";
import { mcpTool, translate } from "../../../runtime/targets/gemini/tools.js";
import type { Transcripts } from "../target.js";

export const transcripts: Transcripts = {
  folder: (host) => join(geminiHome(host), "tmp"),
  open(first) {
    if (!("sessionId" in first && "projectHash" in first)) return undefined;
    const seen = new Set<string | undefined>();
    let cwd: string | undefined;
    return ({ type, content, toolCalls }) => {
      if (type === "user") cwd ??= workspaceIn(content);
      const calls = recordsIn(type === "gemini" && toolCalls).flatMap((record) => {
        const id = stringField(record, "id");
        if (id !== undefined && seen.has(id)) return [];
        seen.add(id);
        return { call: callOf(record), id };
      });
      return { cwd, calls };
    };
  },
};

/** The folder is named only in the message that opens a session. */
function workspaceIn(content: unknown): string | undefined {
  const [text = ""] = recordsIn(content).map((part) => stringField(part, "text"));
  return /^<session_context>.*?\*\*Workspace Directories:\*\*\s+- ([^\r\n]+)/s.exec(text)?.[1];
}

function callOf(record: Input): Call {
  const [, tool, server] = /^(.+) \((.+) MCP Server\)$/.exec(stringField(record, "displayName") ?? "") ?? [];
  const input = isRecord(record["args"]) ? record["args"] : {};
  const call = { tool: tool && server ? mcpTool(server, tool) : String(record["name"]), input };
  // Rules can be suggested only for a call in a policy's terms.
  const [translated = call, ...more] = translate(call);
  return more.length === 0 ? translated : call;
}

function recordsIn(list: unknown): Input[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}
