// Gemini CLI. Its hook can deny and ask, approves only by way of a rule, and lets a call run if it fails or is late.
import { isRecord, stringField } from "../../call.js";
import type { Input } from "../../core/index.js";
import type { Adapter, HookRequest, HookSite, TargetAnswer } from "../adapter.js";
import { analyzeCheckoutSearch } from "../search.js";
import { approvedInput, LINKS } from "./approval.js";
import { fileThatStops } from "./own-rules.js";
import { mcpTool, SHELL, translate } from "./tools.js";

export const gemini: Adapter = {
  name: "gemini",
  title: "Gemini CLI",
  projectVariable: "GEMINI_PROJECT_DIR",
  canRewrite: true,

  read(payload) {
    const { tool_name: name, tool_input: input, mcp_context: mcp } = payload;
    if (typeof name !== "string" || !isRecord(input))
      throw new TypeError("its input has no `tool_name` and `tool_input`");
    // The tool's own name is cut short if it is long, and does not show where the server's ends.
    const tool = isRecord(mcp) ? mcpTool(String(mcp["server_name"]), String(mcp["tool_name"])) : name;
    return {
      call: { tool, input },
      options: { cwd: stringField(payload, "cwd") },
      sessionId: stringField(payload, "session_id"),
    };
  },

  translate,
  canAsk: () => true,

  // To Gemini, a tilde is the name of a folder.
  folderOf: (input) => stringField(input, "dir_path")?.replace(/^~/, "./~"),
  analyze: (call, environment) => (call.tool === "Grep" ? analyzeCheckoutSearch(call, environment) : undefined),

  write(answer, request, site) {
    const output = answer && outputFor(answer, request, site);
    return output ? `${JSON.stringify(output)}\n` : "";
  },
};

function outputFor(answer: TargetAnswer, request: HookRequest, site: HookSite): object | undefined {
  const { decision, message, uncovered, updatedInput } = answer;
  const deny = (reason: string) => ({ decision: "deny", reason });
  if (decision === "deny") return deny(message);
  if (guessesFile(request, site))
    return deny("permc: there is no such file. Give its whole path, since the policy has to know which one is meant.");

  const call = { ...request.call, input: updatedInput ?? request.call.input };
  const change = (input: Input | undefined) => input && { hookSpecificOutput: { tool_input: input } };
  if (decision === "allow") {
    const approved = approvedInput({ ...request, call }, site);
    // A rule on a path would not see it behind the link, or might match the link's own.
    const isStopped = (input: Input | undefined) => fileThatStops({ ...call, input }, ["deny", "ask_user"], site);
    return change(approved && !isStopped(call.input) && !isStopped(approved) ? approved : updatedInput);
  }
  if (uncovered && asksByItself(answer, request)) return change(updatedInput);
  const file = fileThatStops(call, ["deny"], site);
  if (file) return deny(`${message}; a rule in ${file} denies it too`);
  return { decision: "ask", reason: message, systemMessage: message, ...change(updatedInput) };
}

/** Given a relative path that leads nowhere, `replace` looks for a file whose path ends so. */
function guessesFile({ call: { tool, input = {} }, options }: HookRequest, { start, host }: HookSite): boolean {
  const path = stringField(input, "file_path") ?? "";
  if (tool !== "replace" || input["old_string"] === "" || path.startsWith("/")) return false;
  return !host.exists(`${options.cwd ?? start}/${path}`);
}

const PROMPTING_TOOL =
  /^(?:write_file|replace|web_fetch|activate_skill|ask_user|exit_plan_mode|mcp_.*|discovered_tool_.*)$/;
/** The commands that Gemini runs with no rule, when it thinks that their arguments are harmless. */
const TRUSTED_COMMAND = new RegExp(
  `^(?:${`base64 bash cat cd cut echo expr false find grep head id ls nl numfmt paste pwd rev rg sed seq stat tac tail tr
  true uname uniq wc which whoami zsh __\\w+`.replaceAll(/\s+/g, "|")})\\b|^git.*\\b(?:status|log|diff|show|branch)\\b`,
);

/** Where it does, the hook keeps out of it, so that the user's own allows and approval mode still count. */
function asksByItself({ parts }: TargetAnswer, { call: { tool, input = {} } }: HookRequest): boolean {
  if (["dir_path", "file_path"].some((field) => stringField(input, field)?.includes(LINKS))) return false;
  if (tool !== SHELL) return PROMPTING_TOOL.test(tool);
  return parts.some(({ text }) => /^[\w.-]+(?: |$)/.test(text) && !TRUSTED_COMMAND.test(text));
}
