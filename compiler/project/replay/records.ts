import { type Call, isRecord } from "../../../runtime/call.js";
import type { Input } from "../../../runtime/core/index.js";
import { stringField } from "../../../runtime/targets/claude/tools/input.js";
import { isTargetName, type TargetName } from "../../../runtime/targets/names.js";
import { parseJsonObject } from "../../calls.js";
import { TARGETS } from "../../targets/registry.js";

/** A call from a transcript or from the hook's log. */
export interface PastCall {
  readonly call: Call;
  readonly id?: string | undefined;
  readonly agent?: string | undefined;
  /** Absent for Claude Code. */
  readonly target?: TargetName;
}

export interface Entry {
  readonly cwd: string | undefined;
  readonly calls: readonly PastCall[];
}

/**
 * A reader for the lines of one file, whose first record says which target wrote it. It gives what a line holds, or
 * undefined if that cannot be read. Most of a transcript's lines hold no call.
 */
export function entryReader(): (line: string) => Entry | undefined {
  let read: ((record: Input) => Entry | undefined) | undefined;
  return (line) => {
    try {
      const record = parseJsonObject(line);
      return (read ??= readerFor(record))(record);
    } catch {
      return undefined;
    }
  };
}

function readerFor(first: Input): (record: Input) => Entry | undefined {
  for (const { name: target, transcripts } of TARGETS) {
    const read = transcripts?.open(first);
    if (!read) continue;
    return (record) => {
      const { cwd, calls } = read(record);
      return { cwd, calls: calls.map((call) => ({ ...call, target })) };
    };
  }
  return readEntry;
}

/** A record of Claude Code's transcripts, or of the hook's log. */
function readEntry(record: Input): Entry | undefined {
  const calls = "tool" in record && "decision" in record ? [logged(record)] : toolUses(record);
  const read = calls.filter((call) => call !== undefined);
  return read.length === calls.length ? { cwd: stringField(record, "cwd"), calls: read } : undefined;
}

function logged(record: Input): PastCall | undefined {
  const { tool, input, target } = record;
  const call = pastCall(tool, input, stringField(record, "tool_use_id"), stringField(record, "agent"));
  return call && isTargetName(target) ? { ...call, target } : call;
}

function toolUses(record: Input): (PastCall | undefined)[] {
  const content = isRecord(record["message"]) ? record["message"]["content"] : undefined;
  const blocks: unknown[] = Array.isArray(content) ? content : [];
  const agent = stringField(record, "attributionAgent");
  return blocks
    .filter(isRecord)
    .filter((block) => block["type"] === "tool_use")
    .map((block) => pastCall(block["name"], block["input"], stringField(block, "id"), agent));
}

function pastCall(
  tool: unknown,
  input: unknown,
  id: string | undefined,
  agent: string | undefined,
): PastCall | undefined {
  return typeof tool === "string" && isRecord(input) ? { call: { tool, input }, id, agent } : undefined;
}
