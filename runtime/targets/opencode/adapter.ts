// opencode 1 and 2. It has no hooks, so a generated plugin sends each call here and carries out the answer.
import { type Call, isRecord, stringField } from "../../call.js";
import type { Input } from "../../core/index.js";
import { cdTo } from "../actions.js";
import type { Adapter, TargetAnswer } from "../adapter.js";
import { callsOfJoinedName, placesOf, toolNames } from "../naming.js";
import { callsOfPatch } from "../patch.js";
import { analyzeSearch } from "../search.js";

/** The tools that opencode checks against its rules, which is what lets it ask. */
const CHECKED = toolNames(`bash:Bash shell:Bash read:Read lsp:Read edit:Edit write:Write grep:Grep glob:Glob list:Glob
  webfetch:WebFetch websearch:WebSearch task:Agent subagent:Agent skill:Skill`);
const OTHERS = toolNames(`apply_patch:apply_patch patch:apply_patch todowrite:TodoWrite question:AskUserQuestion
  plan_enter:EnterPlanMode plan_exit:ExitPlanMode opencode_models:ToolSearch opencode_session_rename:TaskUpdate
  opencode_list_mcp_resources:ListMcpResourcesTool opencode_read_mcp_resource:ReadMcpResourceTool`);

/** The start of a command that opencode checks. A line with none, such as `cd a` or `> a`, raises no question. */
const CHECKED_COMMAND =
  /^(?!(?:cd|chdir|pushd|popd|export|declare|typeset|local|readonly|unset\w*|if|for|while|until|case|select|function|time|coproc)(?:\s|$))[\w./-]+(?:\s+[^\s(]|$)/;

export const opencode: Adapter = {
  name: "opencode",
  title: "opencode",
  canRewrite: true,

  read(payload) {
    const { tool, input, servers } = payload;
    if (typeof tool !== "string" || !isRecord(input)) throw new TypeError("its input has no `tool` and `input`");
    const names = Array.isArray(servers) && servers.map((it) => String(it).replaceAll(/[^\w-]/g, "_"));
    const agent = stringField(payload, "agent");
    return {
      call: { tool, input, ...(names && { servers: names }) },
      options: { cwd: stringField(payload, "cwd"), agent: agent === "build" || agent === "plan" ? undefined : agent },
      toolUseId: stringField(payload, "id"),
      sessionId: stringField(payload, "session"),
    };
  },

  translate,
  analyze: (call, environment) => (call.tool === "Grep" ? analyzeSearch(call, environment) : undefined),
  canAsk,

  runsUncovered({ tool }, { actions }, { workspace }) {
    if (tool === "AskUserQuestion" || tool === "ExitPlanMode") return "it only puts a question to the user";
    const isOutput = (path: string) =>
      workspace
        .symlinkAliases(path)
        .every((it) => it.startsWith(`${workspace.home}/.local/share/opencode/tool-output/`));
    const reads = actions.filter((it) => it.kind !== "tool");
    const readsOutput = reads.length > 0 && reads.every((it) => it.kind === "read" && isOutput(it.path));
    return tool !== "Bash" && readsOutput ? "it is a tool's long output, which opencode saved" : undefined;
  },

  write(answer, { call }) {
    if (!answer) return "{}\n";
    const { decision, message, uncovered } = answer;
    const isRefused = decision === "ask" && !translate(call).every(canAsk);
    const output = isRefused
      ? { decision: "deny", message: `${message}; opencode cannot ask about this tool, so it needs an \`allow tool\`` }
      : {
          decision: decision === "ask" && uncovered ? "uncovered" : decision,
          message,
          changes: changesFor(answer, call),
        };
    return `${JSON.stringify(output)}\n`;
  },
};

function canAsk({ tool }: Call): boolean {
  return tool.startsWith("mcp__") || [...CHECKED.values()].includes(tool);
}

function translate(call: Call): Call[] {
  const { input = {}, servers } = call;
  const tool = CHECKED.get(call.tool) ?? OTHERS.get(call.tool);
  const as = (fields: Input): Call => ({ tool: tool ?? call.tool, input: { ...input, ...fields } });
  switch (tool) {
    case "Bash":
      return typeof input["command"] === "string" ? [as({ command: entering(input) + input["command"] })] : [];
    case "Read":
    case "Edit":
    case "Write":
      return [input["filePath"], input["path"]].flatMap(placesOf).map((file_path) => as({ file_path }));
    case "apply_patch":
      return callsOfPatch(input["patchText"]).flatMap((it) =>
        placesOf(String(it.input?.["file_path"]).replace(/^\.\/~/, "~")).map((file_path) => ({
          ...it,
          input: { file_path },
        })),
      );
    case "Grep":
      return [as({ path: placesOf(input["path"] ?? "."), glob: input["include"] })];
    case "Glob":
      return placesOf(input["path"] ?? ".").map((path) => as({ path }));
    case "Agent":
      return [as({ subagent_type: input[call.tool === "task" ? "subagent_type" : "agent"] })];
    case "Skill":
      return [input["name"], input["id"]].filter(Boolean).map((skill) => as({ skill }));
    case undefined: {
      // A name that starts with no server's is that of a plugin's tool.
      const isMcp = servers?.some((server) => call.tool.startsWith(`${server}_`)) ?? true;
      const splits = isMcp ? callsOfJoinedName(call, "_") : [];
      return splits.length > 0 ? splits : [as({})];
    }
    default:
      return [as({})];
  }
}

/** A `workdir` is decided as the `cd` that it amounts to. */
function entering(input: Input): string {
  const folder = stringField(input, "workdir");
  return folder ? `${cdTo(folder)}\n` : "";
}

/** The fields that the plugin is to set in the call's input. */
function changesFor({ decision, updatedInput, parts }: TargetAnswer, { tool, input = {} }: Call): Input | undefined {
  if (CHECKED.get(tool) !== "Bash") return updatedInput && { include: updatedInput["glob"] };
  const start = entering(input).length;
  const line = stringField(updatedInput ?? {}, "command")?.slice(start) ?? stringField(input, "command") ?? "";
  const raisesQuestion = [line, ...parts.map(({ text }) => text)].some((it) => CHECKED_COMMAND.test(it));
  if (decision === "ask" && !raisesQuestion) return { command: `true; ${line}` };
  return updatedInput && { command: line };
}
