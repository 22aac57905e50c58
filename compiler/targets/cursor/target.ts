// Cursor's files, from its documentation: they have not been tried on the real program.
import { join } from "node:path";
import { isRecord } from "../../../runtime/call.js";
import { hookCommand } from "../export.js";
import type { Export, ExportContext, ExportEntry, Target } from "../target.js";
import { deniesOf } from "./denies.js";

export const cursor: Target = {
  name: "cursor",
  title: "Cursor",
  markers: [".cursor", ".cursorrules"],
  exporter: {
    folder: (scope, root, host) => join(scope === "user" ? host.home() : root, ".cursor"),
    export: exportCursor,
  },
};

const EVENTS = ["preToolUse", "beforeShellExecution", "beforeMCPExecution", "beforeReadFile"];

function exportCursor(context: ExportContext): Export {
  const { rules, scope, table } = context;
  const asksAbout = (subject: string) => rules.some((it) => it.rule.effect === "ask" && it.subject === subject);
  // A project's hooks start in its root. An observer changes nothing, even when it fails.
  const hook = { command: hookCommand("cursor", context, "."), timeout: 60, failClosed: !table.hook?.observe };
  const registrations = EVENTS.map((event) => ({ path: ["hooks", event], item: hook }));
  const file = scope === "user" ? "cli-config.json" : "cli.json";
  return {
    files: [
      { file: "hooks.json", entries: [{ path: ["version"], value: 1 }, ...registrations] },
      { file, entries: permissions(file, context) },
    ],
    native: rules.filter((rule) => deniesOf(rule, context).length > 0),
    nativeLimit: "only in its CLI",
    prompts: ["whatever Cursor's own settings ask about"],
    refuses: [
      ...["read", "edit", "fetch"].filter(asksAbout).map((it) => `\`${it}\` rules`),
      "files outside the project",
    ],
    step: "trust the workspace, and try a call that the policy denies, since this export is untested against the real program.",
  };
}

/** Cursor refuses the file unless it has both lists. */
function permissions(file: string, context: ExportContext): ExportEntry[] {
  const denies = [...new Set(context.rules.flatMap((rule) => deniesOf(rule, context)))];
  const current = context.read(file)?.["permissions"];
  const hasAllows = isRecord(current) && [current["allow"] ?? []].flat().length > 0;
  return [
    ...(hasAllows || denies.length === 0 ? [] : [{ path: ["permissions", "allow"], value: [] }]),
    ...denies.map((item) => ({ path: ["permissions", "deny"], item })),
  ];
}
