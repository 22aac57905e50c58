// Calls, as actions. A policy names tools as Claude Code does, and each other target's adapter translates to those.
import { type Call, stringField } from "../call.js";
import type { Action, Analysis, Input, ToolAction } from "../core/index.js";
import { analyzeShell, type Environment } from "../shell/analyze.js";
import { shellQuote } from "../shell/context/fields.js";
import { hostOf } from "./url.js";

/** Tools that only keep the agent's own books. */
export const SESSION_TOOLS =
  `CronCreate CronDelete CronList EndConversation EnterPlanMode ListAgents ListMcpResourcesTool
  PushNotification ReadMcpResourceTool ReportFindings ScheduleWakeup SendMessage TaskCreate TaskGet TaskList TaskOutput
  TaskStop TaskUpdate TodoWrite ToolSearch`.split(/\s+/);

/** The tools that run with no rule. */
export const FREE_TOOLS: ReadonlySet<string> = new Set([...SESSION_TOOLS, "Agent"]);

const FILE_FIELDS = new Map<string, readonly [kind: "read" | "write", field: string, fallback?: string]>([
  ["Read", ["read", "file_path"]],
  ["Grep", ["read", "path", "."]],
  ["Glob", ["read", "path", "."]],
  ["Edit", ["write", "file_path"]],
  ["Write", ["write", "file_path"]],
  ["NotebookEdit", ["write", "notebook_path"]],
]);

/** The shell line that a call runs, if it runs one. */
export function lineOf({ tool, input = {} }: Call): string | undefined {
  return tool === "Bash" || tool === "Monitor" ? stringField(input, "command") : undefined;
}

export function analyzeCall(call: Call, environment: Environment): Analysis {
  const { input = {} } = call;
  const tool = toolAction(call.tool, input);
  const line = lineOf(call);
  if (line === undefined)
    return { actions: [tool, ...namedActions(tool.name, input, environment)], mustAsk: [], cannotApprove: [] };
  const analysis = analyzeShell(line, environment);
  return { ...analysis, actions: [tool, ...analysis.actions] };
}

function toolAction(name: string, input: Input): ToolAction {
  const field = (key: string) => stringField(input, key) ?? "";
  const call = { kind: "tool", name, certain: true } as const;
  switch (name) {
    case "Bash":
      return { ...call, family: "bash" };
    case "PowerShell":
      return {
        ...call,
        family: "powershell",
        subjects: field("command")
          .toLowerCase()
          .split(/[|;&\n(){}]/)
          .flatMap((it) => it.trim() || []),
      };
    case "Agent":
      return { ...call, family: "agent", subjects: [field("subagent_type") || "general-purpose"] };
    case "Skill":
      return { ...call, family: "skill", subjects: [field("skill").trim().replace(/^\//, "")] };
    default:
      return { ...call, family: name.startsWith("mcp__") ? "mcp" : "other" };
  }
}

/** A search is a read of its folder alone here. Each target deals with the files in it: see search.ts. */
function namedActions(tool: string, input: Input, { workspace, cwd }: Environment): Action[] {
  const host = tool === "WebFetch" ? hostOf(input["url"]) : undefined;
  if (host) return [{ kind: "network", host, sends: false, certain: true }];
  const [kind, field = "", fallback] = FILE_FIELDS.get(tool) ?? [];
  const path = stringField(input, field) ?? fallback;
  if (!kind || path === undefined) return [];
  return [{ kind, path: workspace.resolve(path.trim(), cwd), recursive: false, certain: true }];
}

/** The `cd` that a tool's own working folder amounts to. */
export function cdTo(folder: string): string {
  return `cd ${/^~(?:\/|$)/.test(folder) ? `~/${shellQuote(folder.slice(2) || ".")}` : shellQuote(folder.replace(/^-/, "./-"))}`;
}
