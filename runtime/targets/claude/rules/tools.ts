import { isServer } from "../../../patterns.js";

/** For tools whose rules have a pattern of their own, the other input fields that `Tool(field:value)` can test. */
const TESTABLE_FIELDS = new Map<string, readonly string[]>([
  ["Bash", ["description", "timeout", "run_in_background", "dangerouslyDisableSandbox"]],
  ["PowerShell", ["description", "timeout", "run_in_background", "dangerouslyDisableSandbox"]],
  ["Read", ["offset", "limit", "pages"]],
  ["Edit", ["old_string", "new_string", "replace_all"]],
  ["WebFetch", ["prompt"]],
]);

const MAIN_FIELDS = new Set(["command", "file_path", "notebook_path", "path", "url"]);

/** Reads a deny or ask rule's content as `field:value`, if Claude Code would test an input field with it. */
export function readInputTest(tool: string, content: string): { field: string; value: string } | undefined {
  if (tool.includes("*") || isServer(tool)) return undefined;
  const colon = content.indexOf(":");
  const field = content.slice(0, colon).trim();
  const value = content.slice(colon + 1).trim();
  if (colon < 0 || value === "" || !/^[\w-]+$/.test(field) || MAIN_FIELDS.has(field)) return undefined;
  return (TESTABLE_FIELDS.get(tool)?.includes(field) ?? true) ? { field, value } : undefined;
}

/** Claude Code's own tools. */
export const TOOL_NAMES: readonly string[] = `Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit
  EndConversation EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP
  Monitor NotebookEdit PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup
  SendMessage ShareOnboardingGuide Skill TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch
  WebFetch WebSearch Workflow Write`.split(/\s+/);
