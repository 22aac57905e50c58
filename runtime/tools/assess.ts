import type { Call, Input } from "../call.js";
import type { Context } from "../context.js";
import type { Finding } from "../finding.js";
import { assessBash } from "../shell/bash.js";
import { assessFetch } from "./fetch.js";
import { assessEditTool, assessReadTool, assessSearchTool } from "./files.js";
import { assessAgent, assessSkill } from "./named.js";

const ASSESSORS = new Map<string, (input: Input, context: Context) => Finding>([
  ["Bash", assessBash],
  ["Read", assessReadTool],
  ["Grep", assessSearchTool],
  ["Glob", assessSearchTool],
  ["Edit", assessEditTool],
  ["Write", assessEditTool],
  ["NotebookEdit", assessEditTool],
  ["WebFetch", assessFetch],
  ["Agent", assessAgent],
  ["Skill", assessSkill],
  ["AskUserQuestion", () => ({ kind: "confirm", reason: "this tool needs a person" })],
]);

/** The tool's own checks, whole-tool rules aside. */
export function assess(call: Call, input: Input, context: Context): Finding {
  const assessor = ASSESSORS.get(call.tool);
  if (assessor) return assessor(input, context);
  if (context.mode === "plan" && call.tool.startsWith("mcp__")) {
    return { kind: "planned", reason: "plan mode asks before every MCP tool" };
  }
  return { kind: "unapproved", reason: `no rule allows \`${call.tool}\`` };
}
