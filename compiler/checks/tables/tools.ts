import { TOOL_NAMES } from "../../native/tools.js";

/** Tools that the client offers only in some sessions, and earlier names that it still takes. */
const OTHER_NAMES = `AgentOutputTool BashOutput BashOutputTool CronCreate CronDelete CronList ExitWorktree KillBash
  KillShell ListMcpResourcesTool LSP PushNotification ReadMcpResourceDirTool ReadMcpResourceTool ReadNotifications
  RefreshMcpTools RemoteTrigger ReportFindings ScheduleWakeup SendMessage SendUserFile ShareOnboardingGuide Task
  TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete ToolSearch WaitForMcpServers Cd`;

export const KNOWN_TOOLS: ReadonlySet<string> = new Set([...TOOL_NAMES, ...OTHER_NAMES.split(/\s+/)]);

/** Tools that the client no longer has, each with the one that does its work. */
export const RETIRED_TOOLS: ReadonlyMap<string, string> = new Map([
  ["LS", "Glob"],
  ["MultiEdit", "Edit"],
  ["NotebookRead", "Read"],
  ["SlashCommand", "Skill"],
  ["TodoRead", "TodoWrite"],
]);

/** Tools that take a path, each with the tool whose path rules cover it. */
export const PATH_TOOLS: ReadonlyMap<string, "Read" | "Edit"> = new Map([
  ...["Write", "MultiEdit", "NotebookEdit"].map((name) => [name, "Edit"] as const),
  ...["Glob", "Grep", "LS", "NotebookRead"].map((name) => [name, "Read"] as const),
]);
