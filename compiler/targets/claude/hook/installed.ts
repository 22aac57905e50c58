// The generated hooks that Claude Code would run, for the commands that decide by the settings files.
import { dirname } from "node:path";
import { getNodeValue } from "jsonc-parser";
import type { Call, CallOptions } from "../../../../runtime/call.js";
import { EFFECTS } from "../../../../runtime/core/index.js";
import type { Engine, Explanation } from "../../../../runtime/engine.js";
import type { SystemHost } from "../../../../runtime/host.js";
import type { Table } from "../../../../runtime/table/format.js";
import type { Answer } from "../../../../runtime/targets/claude/hook.js";
import { effectiveMode } from "../../../../runtime/targets/claude/modes.js";
import { tableInHook } from "../../../table/hook-file.js";
import type { LoadedSettings } from "../settings/load.js";
import type { SourceFile } from "../settings/sources.js";
import { consultHook } from "./answer.js";
import { registeredFiles } from "./registration.js";

export interface InstalledHook {
  readonly file: string;
  readonly host: SystemHost;
  /** Undefined if the file is missing or damaged. */
  readonly table: Table | undefined;
}

export function installedHooks(loaded: LoadedSettings, root: string, host: SystemHost): InstalledHook[] {
  const running = loaded.files.filter((file) => !file.voided && runsHooks(file, loaded));
  const files = running.flatMap(({ tree }) => (tree ? registeredFiles(getNodeValue(tree), root, host) : []));
  return files.map((file) => ({ file, host, table: readTable(file, host) }));
}

/** Only managed settings can turn a managed hook off. */
function runsHooks({ source }: SourceFile, { files, table: { settings } }: LoadedSettings): boolean {
  if (source !== "managed") return !settings.disableAllHooks && !settings.allowManagedHooksOnly;
  return !files.some((file) => file.source === "managed" && file.settings.disableAllHooks);
}

function readTable(file: string, host: SystemHost): Table | undefined {
  try {
    return tableInHook(host.readFile(file));
  } catch {
    return undefined;
  }
}

/** The engine of the settings, with the strictest answer of these hooks as its first step. */
export function withHooks(engine: Engine, { settings }: Table, hooks: readonly InstalledHook[], root: string): Engine {
  const hookAnswer = (call: Call, options: CallOptions = {}) => {
    const mode = effectiveMode(options.mode, settings);
    const answers = hooks.flatMap((hook) => ask(hook, root, call, { ...options, mode }) ?? []);
    return answers.sort((a, b) => EFFECTS.indexOf(a.decision) - EFFECTS.indexOf(b.decision))[0];
  };
  const explain = (call: Call, options?: CallOptions): Explanation => {
    const answer = hookAnswer(call, options);
    const explanation = engine.explain(call, { ...options, hook: answer?.decision });
    if (!answer || explanation.step !== "hook") return explanation;
    const { reason, rule, parts, updatedInput } = answer;
    return { ...explanation, reason, parts, ...(rule && { rule }), ...(updatedInput && { updatedInput }) };
  };
  const decide = (call: Call, options?: CallOptions) => {
    const { mode: _mode, parts: _parts, actions: _actions, ...decision } = explain(call, options);
    return decision;
  };
  return hooks.length > 0 ? { ...engine, hookAnswer, explain, decide } : engine;
}

function ask({ file, host, table }: InstalledHook, root: string, call: Call, options: CallOptions): Answer | undefined {
  if (table)
    return table.hook?.observe
      ? undefined
      : consultHook(table, { directory: dirname(file), start: root, host }, { call, options }).answer;
  const reason = `the hook \`${file}\` is missing or damaged, which blocks every call, or another version of permc wrote it; run \`permc build\``;
  return { decision: "deny", reason, message: reason, parts: [] };
}
