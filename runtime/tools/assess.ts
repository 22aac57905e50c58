import type { Call, Input } from "../call.js";
import type { Context } from "../context.js";
import type { Finding } from "../finding.js";
import { assessPowerShell } from "../powershell/powershell.js";
import { assessBash } from "../shell/bash.js";
import { assessFetch } from "./fetch.js";
import { assessEditTool, assessGlob, assessNotebookEdit, assessReadTool, assessSearchTool } from "./files.js";
import { assessAgent, assessSkill } from "./named.js";
import { assessMonitor, assessWorktree } from "./session.js";

type Assessor = (input: Input, context: Context) => Finding;

export const NEEDS_PERSON: Finding = { kind: "confirm", reason: "this tool needs a person" };
const NEEDS_NO_RULE: Finding = { kind: "built-in", reason: "this tool needs no rule" };

const FREE_TOOLS = `CronCreate CronDelete CronList EndConversation EnterPlanMode ListAgents ListMcpResourcesTool
  PushNotification ReadMcpResourceTool ReportFindings ScheduleWakeup SendMessage TaskCreate TaskGet TaskList TaskOutput
  TaskStop TaskUpdate TodoWrite ToolSearch`.split(/\s+/);

const ASSESSORS = new Map<string, Assessor>([
  ["Bash", assessBash],
  ["PowerShell", (input, context) => heldByPlan("PowerShell", assessPowerShell(input, context), context)],
  ["Read", assessReadTool],
  ["Grep", assessSearchTool],
  ["Glob", assessGlob],
  ["Edit", assessEditTool],
  ["Write", assessEditTool],
  ["NotebookEdit", assessNotebookEdit],
  ["WebFetch", assessFetch],
  ["WebSearch", () => unapproved("WebSearch")],
  ["Agent", assessAgent],
  ["Skill", (input, context) => heldByPlan("Skill", assessSkill(input, context), context)],
  ["Monitor", (input, context) => heldByPlan("Monitor", assessMonitor(input, context), context)],
  ["EnterWorktree", assessWorktree],
  ["ExitWorktree", assessWorktree],
  ["AskUserQuestion", () => NEEDS_PERSON],
  ["ExitPlanMode", () => NEEDS_PERSON],
  ...FREE_TOOLS.map((tool): [string, Assessor] => [tool, () => NEEDS_NO_RULE]),
]);

/** The tool's own checks, whole-tool rules aside. */
export function assess({ tool }: Call, input: Input, context: Context): Finding {
  const assessor = ASSESSORS.get(tool);
  if (assessor) return assessor(input, context);
  if (context.mode === "plan" && tool.startsWith("mcp__")) {
    return { kind: "planned", reason: "plan mode asks before every MCP tool" };
  }
  return heldByPlan(tool, unapproved(tool), context);
}

function unapproved(tool: string): Finding {
  return { kind: "unapproved", reason: `no rule allows \`${tool}\`` };
}

/** In plan mode, only a rule approves a tool that may change something; a hook's allow does not. */
function heldByPlan(tool: string, finding: Finding, { mode, rules }: Context): Finding {
  const isHeld = mode === "plan" && finding.kind === "unapproved" && !rules.tool("allow", tool);
  return isHeld ? { kind: "planned", reason: finding.reason } : finding;
}
