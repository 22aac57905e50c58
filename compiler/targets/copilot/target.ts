// Copilot's files: the hook's registration, and for a user the hosts to deny. It reads no rules from a project.
import { join, resolve } from "node:path";
import type { TableRule } from "../../../runtime/core/index.js";
import { HOOKS_FILE } from "../../../runtime/targets/copilot/adapter.js";
import { CALLER_VARIABLE, copilotHome } from "../../../runtime/targets/copilot/own-settings.js";
import { HOOK_FAILED, hookCommand, plainHostOf, usesOnly } from "../export.js";
import type { Export, ExportContext, ExportEntry, Target } from "../target.js";
import { transcripts } from "./transcripts.js";

const SETTINGS = ["copilot", "../.claude"].flatMap((it) => [`${it}/settings.json`, `${it}/settings.local.json`]);

export const copilot: Target = {
  name: "copilot",
  title: "Copilot",
  markers: [".github/copilot", ".github/copilot-instructions.md", ".github/hooks"],
  exporter: {
    folder: (scope, root, host) => (scope === "user" ? resolve(host.cwd(), copilotHome(host)) : join(root, ".github")),
    export: exportCopilot,
    // In a file of hooks it turns off only that file's. In the user's settings it was seen to turn off none.
    switches: [
      {
        files: { project: [...SETTINGS, HOOKS_FILE], user: [HOOKS_FILE] },
        path: ["disableAllHooks"],
        isOff: (value) => value === true,
      },
    ],
  },
  transcripts,
};

function exportCopilot(context: ExportContext): Export {
  const isUsers = context.scope === "user";
  const native = isUsers ? context.rules.filter((rule) => deniedHost(rule)) : [];
  // A host with no scheme means HTTPS alone.
  const urls = native.flatMap((rule) => ["https", "http"].map((scheme) => `${scheme}://${deniedHost(rule)}`));
  return {
    files: [
      { file: HOOKS_FILE, entries: registration(context) },
      ...(isUsers ? [{ file: "settings.json", entries: urls.map((item) => ({ path: ["deniedUrls"], item })) }] : []),
    ],
    native,
    nativeLimit: "on the usual ports",
    prompts: context.host.platform === "win32" ? ["whatever it would ask about by itself"] : [],
    refuses: [],
    step: isUsers ? "restart Copilot." : "restart Copilot and trust this folder. Until then it runs no hook here.",
  };
}

/** Copilot's `*.host` takes in the host itself, so only a plain name can be written. */
function deniedHost(rule: TableRule): string | undefined {
  return rule.rule.effect === "deny" && usesOnly(rule) ? plainHostOf(rule) : undefined;
}

function registration(context: ExportContext): ExportEntry[] {
  // Copilot does not show what a failed hook printed, but it shows the reason of a deny.
  const denial = `echo '${JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: HOOK_FAILED })}'`;
  const caller = `test -d /proc/self || export ${CALLER_VARIABLE}="$(ps -ww -o args= -p $PPID)"`;
  const bash = `${caller}; ${hookCommand("copilot", context, "$COPILOT_PROJECT_DIR", denial)}`;
  const file =
    context.scope === "user"
      ? `'${context.hookFile.replaceAll("'", "''")}'`
      : '"$env:COPILOT_PROJECT_DIR/.claude/policy.hook.cjs"';
  const powershell = `node ${file} --target copilot; if (-not $?) { ${denial} }`;
  return [
    { path: ["version"], value: 1 },
    // A timeout lets the call run, so it is far beyond the hook's own deadline.
    { path: ["hooks", "preToolUse"], item: { type: "command", bash, powershell, timeoutSec: 600 } },
  ];
}
