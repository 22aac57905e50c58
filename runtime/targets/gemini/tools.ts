// Gemini's tools, in a policy's terms.
import { type Call, stringField } from "../../call.js";
import type { Input } from "../../core/index.js";

export const SHELL = "run_shell_command";

/** Each of Gemini's tools that has a counterpart. */
export const TOOLS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    [SHELL]: "Bash",
    read_file: "Read",
    write_file: "Write",
    replace: "Edit",
    grep_search: "Grep",
    read_many_files: "Grep",
    glob: "Glob",
    list_directory: "Glob",
    web_fetch: "WebFetch",
    google_web_search: "WebSearch",
    invoke_agent: "Agent",
    activate_skill: "Skill",
    ask_user: "AskUserQuestion",
    enter_plan_mode: "EnterPlanMode",
    exit_plan_mode: "ExitPlanMode",
    write_todos: "TodoWrite",
    list_mcp_resources: "ListMcpResourcesTool",
    read_mcp_resource: "ReadMcpResourceTool",
    list_background_processes: "TaskList",
    read_background_output: "TaskOutput",
    get_internal_docs: "ToolSearch",
  }),
);

/** Tools that only keep Gemini's own books. */
const BOOKKEEPING = /^(?:tracker_\w+|update_topic|complete_task)$/;

export function translate(call: Call): Call[] {
  const { input = {} } = call;
  const tool = TOOLS.get(call.tool) ?? (BOOKKEEPING.test(call.tool) ? "TaskUpdate" : undefined);
  if (tool === undefined) return [{ tool: call.tool.replace(/^mcp_([^_]+)_/, "mcp__$1__"), input }];
  const each = (fields: readonly Input[]) => fields.map((it) => ({ tool, input: { ...input, ...it } }));
  const folders = () => pathsMeant(stringField(input, "dir_path") || ".");
  switch (call.tool) {
    case SHELL:
      return stringField(input, "command") === undefined ? [] : [{ tool, input }];
    case "read_file":
    case "write_file":
    case "replace":
      return each(pathsMeant(stringField(input, "file_path")).map((path) => ({ file_path: path })));
    case "grep_search":
      return each(folders().map((path) => ({ path, glob: input["include_pattern"] })));
    case "read_many_files":
      return each([input["include"]].flat().flatMap((glob) => (typeof glob === "string" ? searchesFor(glob) : [])));
    case "glob":
    case "list_directory":
      return each(folders().map((path) => ({ path })));
    case "web_fetch": {
      const words = `${stringField(input, "prompt") ?? ""} ${stringField(input, "url") ?? ""}`.split(/\s+/);
      return each(words.filter((word) => word.includes("://")).map((url) => ({ url })));
    }
    case "invoke_agent":
      return each([{ subagent_type: input["agent_name"] }]);
    case "activate_skill":
      return each([{ skill: input["name"] }]);
    default:
      return [{ tool, input }];
  }
}

/** Each path that Gemini may take this one for. It drops NULs, may drop a leading `@`, and decodes `%2e`, but not `~`. */
export function pathsMeant(path: string | undefined): string[] {
  if (!path) return [];
  const plain = path.replaceAll("\0", "");
  const readings = [plain, plain.replace(/^@[\\/]*/, "")].flatMap((it) => [it, decoded(it)]);
  return [...new Set(readings)].map((it) => (/^[~\s]/.test(it) ? `./${it}` : it));
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** A glob is a search of the folder before its first wildcard. It may well name an ignored file. */
function searchesFor(glob: string): Input[] {
  const [, folder = glob, rest] = /^((?:[^*?[{(]*\/)?)([^/]*[*?[{(].*)$/s.exec(glob) ?? [];
  return pathsMeant(folder || ".").map((path) => ({ path, glob: rest, no_ignore: true }));
}

/** The name of an MCP tool in a policy, which has `_` for any odd character. */
export function mcpTool(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replaceAll(/[^\w-]/g, "_");
}
