import { suggest } from "../../../grammar/suggest.js";
import { TOOL_NAMES } from "../../../runtime/targets/claude/rules/tools.js";

/** Further names that rules may have: of tools that only some sessions offer, and of the `/cd` command. */
const OTHER_NAMES = `Cd ReadMcpResourceDirTool ReadNotifications RefreshMcpTools SendUserFile TeamCreate TeamDelete
  WaitForMcpServers`;

export const KNOWN_TOOLS: ReadonlySet<string> = new Set([...TOOL_NAMES, ...OTHER_NAMES.split(/\s+/)]);

/** Tools that Claude Code no longer has, each with the one that does its work. */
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

/** What other coding agents call Claude Code's tools, in lower case and without separators. */
export const FOREIGN_TOOLS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Bash: "shell terminal sh zsh exec runshellcommand runterminalcmd runcommand executecommand",
    Read: "readfile fileread view",
    Write: "writefile filewrite createfile",
    Edit: "editfile fileedit applypatch strreplace",
    WebFetch: "fetch fetchurl",
    Agent: "subagent",
  }).flatMap(([tool, names]) => names.split(" ").map((name) => [name, tool] as const)),
);

/** The top-level input fields of the tools that rules mostly test. */
export const INPUT_FIELDS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    Agent: "description prompt subagent_type model run_in_background isolation name team_name mode",
    Bash: "command description timeout run_in_background dangerouslyDisableSandbox",
    Edit: "file_path old_string new_string replace_all",
    Glob: "pattern path",
    Grep: "pattern path glob type output_mode context head_limit offset multiline -A -B -C -i -n -o",
    NotebookEdit: "notebook_path cell_id cell_type edit_mode new_source",
    PowerShell: "command description timeout run_in_background dangerouslyDisableSandbox",
    Read: "file_path offset limit pages",
    WebFetch: "url prompt",
    WebSearch: "query allowed_domains blocked_domains",
    Write: "file_path content",
  }).map(([tool, fields]) => [tool, fields.split(" ")]),
);

/** What people and other tools call some of those fields. */
const FIELD_SYNONYMS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    file_path: "path file filename file_name",
    path: "file_path file dir directory",
    notebook_path: "path file_path file",
    command: "cmd args script",
    url: "uri host domain",
    subagent_type: "type agent agent_type subagent",
    run_in_background: "background",
    content: "contents text",
  }).map(([field, names]) => [field, names.split(" ")]),
);

/** The one of `fields` that `name` misspells or is another word for. */
export function suggestField(name: string, fields: readonly string[]): string | undefined {
  return fields.find((field) => FIELD_SYNONYMS.get(field)?.includes(name)) ?? suggest(name, fields);
}

/** The subagents that Claude Code comes with. */
export const BUILT_IN_AGENTS = ["Explore", "Plan", "general-purpose", "statusline-setup", "claude-code-guide"];
