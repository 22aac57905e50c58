import { TOOL_NAMES } from "../../native/tools.js";

/** Further names that rules may have: of tools that only some sessions offer, and of the `/cd` command. */
const OTHER_NAMES = `Cd ReadMcpResourceDirTool ReadNotifications RefreshMcpTools SendUserFile TeamCreate TeamDelete
  WaitForMcpServers`;

export const KNOWN_TOOLS: ReadonlySet<string> = new Set([...TOOL_NAMES, ...OTHER_NAMES.split(/\s+/)]);

/** Tools that the client no longer has, each with the one that does its work. */
export const RETIRED_TOOLS: ReadonlyMap<string, string> = new Map([
  ["BashOutput", "Read"],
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
