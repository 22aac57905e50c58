// GitHub Copilot CLI. A project can give it no rules, so the hook makes the whole decision.
import { type Call, isRecord, stringField } from "../../call.js";
import { type Input, TEXT } from "../../core/index.js";
import type { Environment } from "../../shell/analyze.js";
import type { Adapter, HookSite } from "../adapter.js";
import { callsOfJoinedName, placesOf, toolNames } from "../naming.js";
import { callsOfPatch } from "../patch.js";
import { analyzeSearch } from "../search.js";
import { copilotHome, mayApprove, ownDenial, serversAt } from "./own-settings.js";

/** Its own registration, from `.github` or from the user's folder. */
export const HOOKS_FILE = "hooks/permc.json";

/** Copilot cuts the name of an MCP tool off here, so the end of so long a name is not known. */
const LONGEST_NAME = 64;

/** A policy's names for its tools. Through Claude Code's settings, most come with those names already. */
const TOOLS = toolNames(
  `bash:Bash powershell:PowerShell view:Read edit:Edit create:Write str_replace_editor:Edit grep:Grep rg:Grep glob:Glob
  web_fetch:WebFetch web_search:WebSearch task:Agent skill:Skill ask_user:AskUserQuestion exit_plan_mode:ExitPlanMode
  read_bash:TaskOutput read_powershell:TaskOutput read_agent:TaskOutput stop_bash:TaskStop stop_powershell:TaskStop
  list_bash:TaskList list_powershell:TaskList list_agents:ListAgents write_agent:SendMessage update_todo:TodoWrite
  sql:TodoWrite report_intent:TaskUpdate task_complete:TaskUpdate fetch_copilot_cli_documentation:ToolSearch`,
);

export const copilot: Adapter = {
  name: "copilot",
  title: "Copilot",
  projectVariable: "COPILOT_PROJECT_DIR",
  canRewrite: true,
  // Copilot does not show what a failed hook printed.
  refuse: (message) => print("deny", message),
  borrowed: {
    recognizes: (payload) => "timestamp" in payload && !("permission_mode" in payload),
    ownRegistration: (scope, { start, host }) =>
      `${scope === "user" ? copilotHome(host) : `${start}/.github`}/${HOOKS_FILE}`,
  },

  // The fields are in camel case under its own registration, and as Claude Code's under the borrowed one.
  read(payload, site) {
    const { toolName: name = payload["tool_name"], toolArgs: given = payload["tool_input"] ?? {} } = payload;
    if (typeof name !== "string") throw new TypeError("its input has no `toolName`");
    const tool = name === "Bash" && site.host.platform === "win32" ? "powershell" : name;
    return {
      call: { ...callOf(tool, given), ...(tool.includes("-") && { servers: serversAt(site) }) },
      options: { cwd: stringField(payload, "cwd") },
      sessionId: stringField(payload, "sessionId") ?? stringField(payload, "session_id"),
    };
  },

  translate(call) {
    const { input = {} } = call;
    const tool = TOOLS.get(call.tool) ?? call.tool;
    switch (tool) {
      case "apply_patch":
        return Object.values(input).flatMap(callsOfPatch);
      case "Read":
      case "Edit":
      case "Write":
        return [...placesOf(input["path"]), ...[stringField(input, "file_path") ?? []].flat()].map((file_path) => ({
          // `str_replace_editor` is all three tools in one.
          tool: input["command"] === "view" && call.tool === "str_replace_editor" ? "Read" : tool,
          input: { ...input, file_path },
        }));
      case "Agent":
        return [{ tool, input: { ...input, subagent_type: input["agent_type"] ?? input["subagent_type"] } }];
      case "Bash":
      case "PowerShell":
        return typeof input["command"] === "string" ? [{ tool, input }] : [];
      default: {
        const splits = callsOfJoinedName({ ...call, tool: tool.length < LONGEST_NAME ? tool : tool + TEXT }, "-");
        return splits.length > 0 ? splits : [{ tool, input }];
      }
    }
  },

  analyze: ({ tool, input = {} }, environment) =>
    tool === "Grep" || tool === "Glob"
      ? analyzeSearch({ tool, input: { ...input, path: searched(input, environment) } }, environment)
      : undefined,

  // A dot in a name is `_` in a policy, and `-` in Copilot.
  spellTool: (name) => (name.startsWith("mcp__") ? name.replaceAll("-", "_") : name),

  canAsk: () => true,

  runsUncovered: ({ tool }) =>
    tool === "AskUserQuestion" || tool === "ExitPlanMode" ? "it only puts a question to the user" : undefined,

  // An allow or an ask skips all of Copilot's own checks, so neither is given where the user has a deny.
  write(answer, { call }, site, actions = []) {
    if (!answer) return "";
    const { decision, message, uncovered, updatedInput: changed } = answer;
    if (decision === "deny") return print(decision, message);
    const modifiedArgs = changed && {
      ...call.input,
      ...("command" in changed && { command: changed["command"] }),
      ...("glob" in changed && { glob: changed["glob"] }),
    };
    const silence = modifiedArgs ? print(undefined, undefined, modifiedArgs) : "";
    if (uncovered && (decision === "allow" || leavesToProject(site))) return silence;
    const denial = ownDenial(call, actions, site);
    if (decision === "allow")
      return denial || !mayApprove(call, site) ? silence : print(decision, message, modifiedArgs);
    return denial
      ? print("deny", `${message}; it is not asked about, since Copilot is set to deny ${denial}`)
      : print(decision, message, modifiedArgs);
  },
};

/** A patch comes as text, and so may the JSON of any other tool's arguments. */
export function callOf(tool: string, given: unknown): Call {
  const input: unknown = typeof given === "string" && /^\s*\{/.test(given) ? JSON.parse(given) : given;
  if (isRecord(input)) return { tool, input };
  return tool === "apply_patch" || tool === "Edit" ? { tool: "apply_patch", input: { input } } : { tool };
}

/** If a text is no path, Copilot takes each of its words for one. */
function searched({ paths, path }: Input, { workspace, cwd }: Environment): string[] {
  const exists = (it: string) => workspace.disk.realPath(workspace.resolve(it, cwd)) !== undefined;
  const given = [paths, path].flat().filter((it) => typeof it === "string");
  const all = given.flatMap((it) => (exists(it) ? it : it.split(/[\s,]+/).filter(Boolean))).flatMap(placesOf);
  return all.length > 0 ? [...new Set(all)] : ["."];
}

/** An ask by a user's hook would win over an allow by the project's, which asks for itself about what it leaves open. */
function leavesToProject({ directory, start, host }: HookSite): boolean {
  const isProjects = /[\\/]\.claude$/.test(directory) && directory.slice(0, -"/.claude".length) === start;
  return !isProjects && host.exists(`${start}/.github/${HOOKS_FILE}`);
}

/** The flat form, which is the one that both registrations take. */
function print(permissionDecision?: string, permissionDecisionReason?: string, modifiedArgs?: Input): string {
  return `${JSON.stringify({ permissionDecision, permissionDecisionReason, modifiedArgs })}\n`;
}
