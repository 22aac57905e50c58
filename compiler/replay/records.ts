import { type Call, type Input, isRecord } from "../../runtime/call.js";
import { stringField } from "../../runtime/tools/input.js";
import { parseJsonObject } from "../calls.js";

/** A call from a transcript or from the hook's log. */
export interface PastCall {
  readonly call: Call;
  readonly id: string | undefined;
  readonly agent: string | undefined;
}

export interface Entry {
  readonly cwd: string | undefined;
  readonly calls: readonly PastCall[];
}

/** What one line holds, or undefined if it cannot be read. Most of a transcript's lines hold no call. */
export function readEntry(line: string): Entry | undefined {
  let record: Input;
  try {
    record = parseJsonObject(line);
  } catch {
    return undefined;
  }
  const calls = "tool" in record && "decision" in record ? [logged(record)] : toolUses(record);
  const read = calls.filter((call) => call !== undefined);
  return read.length === calls.length ? { cwd: stringField(record, "cwd"), calls: read } : undefined;
}

function logged(record: Input): PastCall | undefined {
  return pastCall(record["tool"], record["input"], stringField(record, "tool_use_id"), stringField(record, "agent"));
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
