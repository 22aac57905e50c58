// Codex's files: prefix rules for what they can stop, the hook for the rest, and nothing that touches the sandbox.
import { join, resolve } from "node:path";
import { isRecord } from "../../../runtime/call.js";
import type { TableRule } from "../../../runtime/core/index.js";
import { codexHome } from "../../../runtime/targets/codex/adapter.js";
import { RULES_FILE } from "../../../runtime/targets/codex/ask.js";
import { hookCommand, projectFromGit, usesOnly } from "../export.js";
import type { Export, ExportContext, ExportEntry, Target } from "../target.js";
import { rulesFile } from "./rules.js";
import { transcripts } from "./transcripts.js";

export const codex: Target = {
  name: "codex",
  title: "Codex",
  markers: [".codex"],
  exporter: {
    folder: (scope, root, host) => (scope === "user" ? resolve(host.cwd(), codexHome(host)) : join(root, ".codex")),
    export: exportCodex,
    // `codex_hooks` is the older name, which still works.
    switches: ["hooks", "codex_hooks"].map((name) => ({
      files: { project: ["config.toml"], user: ["config.toml"] },
      path: ["features", name],
      isOff: (value) => value === false,
    })),
  },
  transcripts,
};

function exportCodex(context: ExportContext): Export {
  const { rules, scope } = context;
  const commands = rulesFile(rules);
  const tools = disabledTools(context);
  const has = (effect: string, ...subjects: string[]) =>
    rules.some(({ rule, subject }) => rule.effect === effect && subjects.includes(subject));
  return {
    files: [
      { file: RULES_FILE, text: commands.text },
      { file: "hooks.json", entries: registrations(context) },
      { file: "config.toml", entries: tools.map(({ entry }) => entry) },
    ],
    native: [...commands.native, ...tools.map(({ rule }) => rule)],
    nativeLimit: "for commands, only on lines of plain words",
    prompts: ["`rm -f`, and whatever has to leave the sandbox, such as using the network"],
    refuses: [...(has("ask", "edit") ? ["patches"] : []), ...(has("ask", "tool") ? ["MCP and other tools"] : [])],
    step: `start Codex and trust ${scope === "user" ? "" : "this project and "}permc's two hooks. Until then it skips them.`,
  };
}

function registrations(context: ExportContext): ExportEntry[] {
  const project = projectFromGit(context);
  const hooks = [{ type: "command", command: hookCommand("codex", context, project), timeout: 30, onFailure: "block" }];
  return [
    { path: ["hooks", "PreToolUse"], item: { hooks } },
    { path: ["hooks", "PermissionRequest"], item: { matcher: "^mcp__", hooks } },
  ];
}

/** Only for the servers that this very file defines: Codex does not start with a table for any other. */
function disabledTools({ rules, read }: ExportContext): { rule: TableRule; entry: ExportEntry }[] {
  const servers = Object.entries(read("config.toml")?.["mcp_servers"] ?? {})
    .filter(([, server]) => isRecord(server) && ("command" in server || "url" in server))
    .map(([name]) => name);
  return rules.flatMap((rule) => {
    const [name = "", ...more] =
      rule.subject === "tool" && rule.pattern?.kind === "text" ? rule.pattern.glob.literals : [];
    const server = servers.find((it) => name.startsWith(`mcp__${it}__`));
    if (rule.rule.effect !== "deny" || more.length > 0 || server === undefined || !usesOnly(rule)) return [];
    return {
      rule,
      entry: { path: ["mcp_servers", server, "disabled_tools"], item: name.slice(`mcp__${server}__`.length) },
    };
  });
}
