// Gemini CLI's files: rules for what they can stop, and the hook for the rest and for approvals.
import { join, resolve } from "node:path";
import { LINKS } from "../../../runtime/targets/gemini/approval.js";
import { geminiHome, RULES_FILE } from "../../../runtime/targets/gemini/own-rules.js";
import { hookCommand } from "../export.js";
import type { Export, ExportContext, ExportEntry, Target } from "../target.js";
import { rulesFile } from "./rules.js";
import { transcripts } from "./transcripts.js";

const HOOK_NAME = "permc";
const SETTINGS = { project: ["settings.json"], user: ["settings.json"] };

export const gemini: Target = {
  name: "gemini",
  title: "Gemini CLI",
  markers: [".gemini", "GEMINI.md"],
  exporter: {
    folder: (scope, root, host) => (scope === "user" ? resolve(host.cwd(), geminiHome(host)) : join(root, ".gemini")),
    export: exportGemini,
    switches: [
      { files: SETTINGS, path: ["hooksConfig", "enabled"], isOff: (value) => !value },
      { files: SETTINGS, path: ["hooksConfig", "disabled"], isOff: (name) => name === HOOK_NAME },
    ],
  },
  transcripts,
};

/** The tools whose calls the hook cannot approve, and which Gemini does not run unasked. */
const NEEDS_A_RULE = /^(?:mcp__|WebFetch|Skill)/;

function exportGemini(context: ExportContext): Export {
  const { text, native } = rulesFile(context);
  const isUsers = context.scope === "user";
  // Gemini ignores a project's `policies` folder. Any entry of `policyPaths` displaces the user's, so that is named too.
  const paths = ["~/.gemini/policies", ...(isUsers ? [] : [`.gemini/${RULES_FILE}`])];
  const unapproved = context.rules
    .filter((it) => it.rule.effect === "allow" && !native.includes(it) && NEEDS_A_RULE.test(it.rule.native))
    .map(({ rule }) => `\`${rule.native}\``);
  return {
    files: [
      { file: isUsers ? `policies/${RULES_FILE}` : RULES_FILE, text },
      {
        file: "settings.json",
        entries: [...paths.map((item) => ({ path: ["policyPaths"], item })), ...registrations(context)],
      },
    ],
    native,
    nativeLimit: "commands and paths only as they are spelled",
    prompts: [...new Set(unapproved), "edits to build files, such as package.json"],
    refuses: [],
    step: `trust ${isUsers ? "each project's" : "this"} folder in Gemini CLI. Until then it skips the hook${isUsers ? "" : " and the rules"}.`,
  };
}

/** Removes a session's approvals, and any that a killed session left. */
const CLEAN_UP = `find ~/${LINKS} -type l \\( -name "\${GEMINI_SESSION_ID}-*" -o -mmin +60 \\) -delete 2>/dev/null; true`;

/** A hook starts in the folder whose settings Gemini has loaded. Its timeout is well past the hook's own deadline. */
function registrations(context: ExportContext): ExportEntry[] {
  const hook = { type: "command", name: HOOK_NAME, command: hookCommand("gemini", context, "."), timeout: 60_000 };
  const cleanUp = { hooks: [{ type: "command", name: "permc-clean-up", command: CLEAN_UP }] };
  return [
    { path: ["hooks", "BeforeTool"], item: { matcher: "*", hooks: [hook] } },
    { path: ["hooks", "AfterAgent"], item: cleanUp },
    { path: ["hooks", "SessionEnd"], item: cleanUp },
  ];
}
