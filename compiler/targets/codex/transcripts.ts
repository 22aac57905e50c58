// Codex's rollout files. A model's own calls are scripts, so the calls are read from the items that Codex completed.
import { join } from "node:path";
import { type Call, isRecord, stringField } from "../../../runtime/call.js";
import type { Input } from "../../../runtime/core/index.js";
import { codexHome } from "../../../runtime/targets/codex/adapter.js";
import { withoutAsking } from "../../../runtime/targets/codex/ask.js";
import { shellQuote } from "../export.js";
import type { TranscriptEntry, Transcripts } from "../target.js";

export const transcripts: Transcripts = {
  folder: (host) => join(codexHome(host), "sessions"),
  open(first) {
    if (first["type"] !== "session_meta") return undefined;
    let sessionCwd: string | undefined;
    return ({ type, payload }): TranscriptEntry => {
      if (!isRecord(payload)) return { calls: [] };
      if (type === "session_meta" || type === "turn_context") sessionCwd = stringField(payload, "cwd") ?? sessionCwd;
      const { item } = payload;
      if (type !== "event_msg" || payload["type"] !== "item_completed" || !isRecord(item))
        return { cwd: sessionCwd, calls: [] };
      const call = callOf(item);
      return {
        cwd: pathOf(stringField(item, "cwd")) ?? sessionCwd,
        calls: call ? [{ call, id: stringField(item, "id") }] : [],
      };
    };
  },
};

function callOf({ type, command, changes, server, tool, arguments: input }: Input): Call | undefined {
  if (type === "CommandExecution" && Array.isArray(command))
    return { tool: "Bash", input: { command: lineOf(command.map(String)) } };
  if (type === "McpToolCall")
    return { tool: `mcp__${String(server)}__${String(tool)}`, input: isRecord(input) ? input : {} };
  if (type !== "FileChange" || !isRecord(changes)) return undefined;
  const paths = Object.entries(changes).flatMap(([path, change]) =>
    [path, (isRecord(change) && stringField(change, "move_path")) || []].flat(),
  );
  return { tool: "apply_patch", input: { command: paths.map((path) => `*** Update File: ${path}`).join("\n") } };
}

function lineOf(words: readonly string[]): string {
  const [, option = "", text = ""] = words;
  return withoutAsking(words.length === 3 && /^-l?c$/.test(option) ? text : words.map(shellQuote).join(" "));
}

function pathOf(place: string | undefined): string | undefined {
  return place?.startsWith("file://") ? decodeURIComponent(new URL(place).pathname) : place;
}
