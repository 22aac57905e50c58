// Codex CLI. It runs what no rule covers in a sandbox, so the hook only has to stop things, and never lifts the sandbox.
import { isRecord, stringField } from "../../call.js";
import type { SystemHost } from "../../host.js";
import { lineOf } from "../actions.js";
import type { Adapter, HookSite } from "../adapter.js";
import { callsOfPatch } from "../patch.js";
import { ASK_MARKER, askingLine, RULES_FILE } from "./ask.js";

export function codexHome(host: SystemHost): string {
  return host.env["CODEX_HOME"] || `${host.home()}/.codex`;
}

export const codex: Adapter = {
  name: "codex",
  title: "Codex",
  canRewrite: true,

  // Its `permission_mode` is left out: it tells whether Codex prompts, and must not undo a policy's `mode`.
  read(payload) {
    const { tool_name: tool, tool_input: input } = payload;
    if (typeof tool !== "string") throw new TypeError("its input has no `tool_name`");
    const event = stringField(payload, "hook_event_name");
    return {
      call: { tool, input: isRecord(input) ? input : {} },
      options: { cwd: stringField(payload, "cwd") },
      event,
      isRepeat: event === "PermissionRequest",
      toolUseId: stringField(payload, "tool_use_id"),
      sessionId: stringField(payload, "session_id"),
    };
  },

  translate(call) {
    if (call.tool === "apply_patch") return callsOfPatch(call.input?.["command"]);
    if (call.tool === "view_image") return [{ tool: "Read", input: { file_path: call.input?.["path"] } }];
    return call.tool === "Bash" && lineOf(call) === undefined ? [] : [call];
  },

  spellTool: (name) => (name.startsWith("mcp__") ? name.replaceAll(/[^\w*]/g, "_") : name),

  // Codex reads text and fetches through the shell.
  canAsk: ({ tool }) => tool === "Bash" || tool === "Read" || tool === "WebFetch",

  runsUncovered({ tool }, { actions }, { workspace }) {
    const isOutside = actions.some((it) => it.kind === "write" && !it.via && !workspace.isInside(it.path));
    const asks = tool.startsWith("mcp__") || (tool !== "Bash" && isOutside);
    return asks ? undefined : "Codex runs it in its sandbox";
  },

  write(answer, { call, event }, site) {
    if (!answer) return "";
    const { decision, message, uncovered, updatedInput } = answer;
    const say = (output: object) => `${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...output } })}\n`;
    if (event === "PermissionRequest") {
      // A request to leave the sandbox looks like any other prompt for a command or a patch, so only MCP is approved.
      const approves = decision === "allow" && !uncovered && call.tool.startsWith("mcp__") && !hasOwnPrompts(site);
      return approves ? say({ decision: { behavior: "allow" } }) : "";
    }
    const asks = decision === "ask" && !uncovered;
    const line = lineOf({ ...call, input: updatedInput ?? call.input });
    if (decision === "deny" || (asks && line === undefined))
      return say({ permissionDecision: "deny", permissionDecisionReason: message });
    if (asks && !hasAskingRule(site)) {
      const reason = `${message}; Codex cannot ask without its ${RULES_FILE}, which \`permc build\` writes`;
      return say({ permissionDecision: "deny", permissionDecisionReason: reason });
    }
    if (line === undefined || !(asks || updatedInput)) return "";
    // With a changed input, "allow" approves nothing: Codex's rules and its sandbox go on to judge the new line.
    return say({ permissionDecision: "allow", updatedInput: { command: asks ? askingLine(line) : line } });
  },
};

/** Whether the user has set some MCP tool to prompt, which an approval by the hook would override. */
function hasOwnPrompts(site: HookSite): boolean {
  return textsOf("config.toml", site).some((text) => /approval_mode["']?\s*=\s*["']+(?!approve|auto)\w/.test(text));
}

/** Without that rule, a line with the marker would just run. */
function hasAskingRule(site: HookSite): boolean {
  return textsOf(RULES_FILE, site).some((text) => text.includes(JSON.stringify(ASK_MARKER)));
}

/** The project's file of this name, and the user's. */
function textsOf(file: string, { start, host }: HookSite): string[] {
  const paths = [`${start}/.codex/${file}`, `${codexHome(host)}/${file}`];
  return paths.filter((path) => host.exists(path)).map((path) => host.readFile(path));
}
