// Codex CLI. It runs what no rule covers in a sandbox, so the hook only has to stop things, and never lifts the sandbox.
import { isRecord, stringField } from "../../call.js";
import { TEXT } from "../../core/index.js";
import type { SystemHost } from "../../host.js";
import { analyzeCall, lineOf } from "../actions.js";
import type { Adapter, HookSite } from "../adapter.js";
import { callsOfPatch } from "../patch.js";
import { hostOf } from "../url.js";
import { ASK_MARKER, askingLine, RULES_FILE } from "./ask.js";

export function codexHome(host: SystemHost): string {
  return host.env["CODEX_HOME"] || `${host.home()}/.codex`;
}

export const codex: Adapter = {
  name: "codex",
  title: "Codex",
  canRewrite: true,

  // Its mode is `bypassPermissions` under `approval_policy = "never"`, with or without the sandbox, and else `default`.
  read(payload) {
    const { tool_name: tool, tool_input: input, permission_mode: mode } = payload;
    if (typeof tool !== "string") throw new TypeError("its input has no `tool_name`");
    const event = stringField(payload, "hook_event_name");
    return {
      call: { tool, input: isRecord(input) ? input : {} },
      options: { cwd: stringField(payload, "cwd"), mode: mode === "bypassPermissions" ? mode : undefined },
      event,
      isRepeat: event === "PermissionRequest",
      toolUseId: stringField(payload, "tool_use_id"),
      sessionId: stringField(payload, "session_id"),
    };
  },

  translate(call) {
    const { tool, input = {} } = call;
    if (tool === "apply_patch") return callsOfPatch(input["command"]);
    if (tool === "view_image") return [{ tool: "Read", input: { file_path: input["path"] } }];
    // The hook gets a tool's namespace and its name with nothing between them.
    if (/^(?:collaboration)?spawn_agent$/.test(tool)) {
      // An agent with no type is `default` to Codex, and `general-purpose` in a policy.
      const type = stringField(input, "agent_type")?.trim();
      return [{ tool: "Agent", input: { ...input, subagent_type: type === "default" ? "" : type } }];
    }
    // Each field is a list of steps. One with a `ref_id` opens a URL or an earlier result, and the others search.
    if (tool === "webrun")
      return Object.values(input)
        .flat()
        .filter(isRecord)
        .map((step) => ({ tool: step["ref_id"] ? "WebFetch" : "WebSearch", input: { ...step, url: step["ref_id"] } }));
    return tool === "Bash" && lineOf(call) === undefined ? [] : [call];
  },

  // The hook is not told where an earlier result or a link's `id` leads, so that may be any host.
  analyze(call, environment) {
    const { ref_id: page, id: link } = call.input ?? {};
    if (call.tool !== "WebFetch" || !page || (hostOf(page) && link === undefined)) return undefined;
    const analysis = analyzeCall(call, environment);
    return {
      ...analysis,
      actions: [...analysis.actions, { kind: "network", host: TEXT, sends: false, certain: true }],
    };
  },

  spellTool: (name) => (name.startsWith("mcp__") ? name.replaceAll(/[^\w*]/g, "_") : name),

  // Codex reads text and fetches through the shell, which can ask. Its web tool cannot.
  canAsk: ({ tool, input }) => /^(?:Bash|Read|WebFetch)$/.test(tool) && !input?.["ref_id"],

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
