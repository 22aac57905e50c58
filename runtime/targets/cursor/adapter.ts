/*
 * Cursor, from its documentation: this has not been tried on the real program. Every tool comes to `preToolUse`, which
 * can only deny. A command, an MCP call or a read then comes to an event of its own, and the first two can ask there.
 * The hook in Claude Code's settings gets `preToolUse` alone.
 */
import { type Call, isRecord, stringField } from "../../call.js";
import { hasHole, type Input, TEXT } from "../../core/index.js";
import type { Adapter, HookRequest, HookSite, TargetAnswer } from "../adapter.js";
import { callsOfPatch } from "../patch.js";
import { analyzeCheckoutSearch } from "../search.js";

const FIRST_EVENT = "preToolUse";
const FILE_TOOLS = new Map([
  ["Read", "Read"],
  ["Write", "Write"],
  ["Edit", "Edit"],
  ["StrReplace", "Edit"],
  ["Delete", "Edit"],
  ["EditNotebook", "Edit"],
]);

export const cursor: Adapter = {
  name: "cursor",
  title: "Cursor",
  projectVariable: "CURSOR_PROJECT_DIR",
  borrowed: {
    recognizes: (payload) => "cursor_version" in payload,
    ownRegistration: (scope, { start, host }) => `${scope === "user" ? host.home() : start}/.cursor/hooks.json`,
  },

  read(payload, site) {
    const event = stringField(payload, "hook_event_name")?.replace("PreToolUse", FIRST_EVENT) ?? FIRST_EVENT;
    const call = callIn(payload, event, site);
    if (!call) return undefined;
    const isEarly = event === FIRST_EVENT && !site.isBorrowed;
    const folder = call.tool === "Shell" && folderOf(call.input ?? {});
    return {
      call,
      // An absolute folder also tells which worktree the call is in.
      options: { cwd: (folder && /^(?:\/|\w:)/.test(folder) ? folder : stringField(payload, "cwd")) || undefined },
      event,
      comesAgain: isEarly && (call.tool === "Shell" || call.tool === "Read"),
      // Only its own event names an MCP tool's server.
      isRepeat: isEarly && call.tool.startsWith("mcp__"),
      toolUseId: stringField(payload, "tool_use_id"),
      sessionId: stringField(payload, "conversation_id"),
    };
  },

  // Only the shell's input is documented. Both `file_path` and `path` have been reported for the others.
  translate(call) {
    const { tool, input = {} } = call;
    const paths = ["file_path", "path", "target_notebook"].flatMap((field) => stringField(input, field) || []);
    const counterpart = FILE_TOOLS.get(tool);
    if (counterpart) return paths.map((path) => ({ tool: counterpart, input: { ...input, file_path: path } }));
    if (tool === "Shell") return stringField(input, "command") === undefined ? [] : [{ tool: "Bash", input }];
    if (tool === "Grep") return [{ tool, input: { ...input, path: paths.length > 0 ? paths : "." } }];
    if (tool === "ApplyPatch") return Object.values(input).flatMap(callsOfPatch);
    if (tool !== "Task") return [call];
    const type = stringField(input, "subagent_type")?.replace("generalPurpose", "general-purpose");
    return [{ tool: "Agent", input: { ...input, subagent_type: type } }];
  },

  folderOf,
  analyze: (call, environment) => (call.tool === "Grep" ? analyzeCheckoutSearch(call, environment) : undefined),
  canAsk: ({ tool }) => tool === "Bash" || tool.startsWith("mcp__"),

  // Cursor keeps terminals' output, plans and skills in its own folder. Writing there is protected.
  runsUncovered(call, { actions }, { workspace }) {
    const isOwn = (path: string) =>
      workspace.symlinkAliases(path).every((it) => workspace.relative(`${workspace.home}/.cursor`, it) !== undefined);
    const isOutside = actions.some((it) => "path" in it && !workspace.isInside(it.path) && !isOwn(it.path));
    return cursor.canAsk(call) || isOutside ? undefined : "Cursor cannot be made to ask, and goes by its own settings";
  },

  // Cursor is reported to take no output at all for a failure.
  write: (answer, request, site) => `${JSON.stringify(answer ? outputFor(answer, request, site) : {})}\n`,
};

function folderOf(input: Input): string | undefined {
  return stringField(input, "working_directory") || stringField(input, "cwd");
}

function callIn(payload: Input, event: string, site: HookSite): Call | undefined {
  const { tool_name: tool, tool_input: given, command, file_path } = payload;
  if (event === "beforeShellExecution") return { tool: "Shell", input: { command } };
  if (event === "beforeReadFile") return { tool: "Read", input: { file_path } };
  if (event !== FIRST_EVENT && event !== "beforeMCPExecution") return undefined;
  if (typeof tool !== "string") throw new TypeError("its input has no `tool_name`");
  const input = isRecord(given) ? given : (parsed(() => String(given)) ?? { text: given });
  if (event === FIRST_EVENT && !tool.startsWith("MCP:")) return { tool, input };
  const spell = (name: string | undefined) => name?.replaceAll(/[^\w-]/g, "_");
  return { tool: `mcp__${spell(serverOf(payload, site)) ?? TEXT}__${spell(tool.replace(/^MCP:/, ""))}`, input };
}

/** Older versions give only a server's address or command line, which `mcp.json` has a name for. */
function serverOf(payload: Input, { start, host }: HookSite): string | undefined {
  const address = payload["url"] ?? payload["command"];
  const named = stringField(payload, "mcp_server_name");
  if (named || !address) return named || undefined;
  const servers = [start, host.home()].flatMap((folder) =>
    Object.entries(parsed(() => host.readFile(`${folder}/.cursor/mcp.json`))?.["mcpServers"] ?? {}),
  );
  const names = servers.flatMap(([name, it]) =>
    isRecord(it) && (it["url"] ?? [it["command"], it["args"] ?? []].flat().join(" ")) === address ? name : [],
  );
  return new Set(names).size === 1 ? names[0] : undefined;
}

function parsed(read: () => string): Input | undefined {
  try {
    const value: unknown = JSON.parse(read().trim());
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function outputFor(answer: TargetAnswer, { call, event, isRepeat }: HookRequest, { isBorrowed }: HookSite): object {
  const { decision, message, uncovered, rule } = answer;
  const say = (permission: string, text = message) => ({ permission, user_message: text, agent_message: text });
  // On `preToolUse` an ask is valid and is not enforced, so it lets a call go on without approving it.
  if (decision === "allow") return uncovered && event === FIRST_EVENT ? say("ask") : { permission: "allow" };
  if (isRepeat) return { permission: "ask" };
  if (decision === "deny") return say("deny");
  if (call.tool !== "Shell" && !call.tool.startsWith("mcp__"))
    return say("deny", `${message}; that needs a person, and Cursor cannot ask about this call`);
  if (isBorrowed)
    return uncovered
      ? {}
      : say("deny", `${message}; Cursor cannot ask until the policy is built with \`cursor\` among its targets`);
  if (hasHole(call.tool) && rule?.effect === "deny")
    return say("deny", `${message}, and Cursor has not said which server this is`);
  return say("ask");
}
