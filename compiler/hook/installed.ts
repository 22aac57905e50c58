// The generated hooks that the client would run, for the commands that decide by the settings files.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { getNodeValue } from "jsonc-parser";
import { type Call, type CallOptions, EFFECTS } from "../../runtime/call.js";
import type { Engine, Explanation } from "../../runtime/engine.js";
import type { Answer } from "../../runtime/hook/answer.js";
import { effectiveMode } from "../../runtime/modes.js";
import type { Table } from "../../runtime/table/format.js";
import type { LoadedSettings } from "../native/load-settings.js";
import type { SourceFile } from "../native/settings/sources.js";
import { registeredFiles } from "./registration.js";
import { tableInHook } from "./render.js";
import { answerOf } from "./respond.js";

export interface InstalledHook {
  readonly file: string;
  /** Undefined if the file is missing or damaged. */
  readonly table: Table | undefined;
}

export function installedHooks(loaded: LoadedSettings, root: string): InstalledHook[] {
  const running = loaded.files.filter((file) => !file.voided && runsHooks(file, loaded));
  const files = running.flatMap(({ tree }) => (tree ? registeredFiles(getNodeValue(tree), root) : []));
  return files.map((file) => ({ file, table: readTable(file) }));
}

/** Only managed settings can turn a managed hook off. */
function runsHooks({ source }: SourceFile, { files, table: { settings } }: LoadedSettings): boolean {
  if (source !== "managed") return !settings.disableAllHooks && !settings.allowManagedHooksOnly;
  return !files.some((file) => file.source === "managed" && file.settings.disableAllHooks);
}

function readTable(file: string): Table | undefined {
  try {
    return tableInHook(readFileSync(file, "utf8"));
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
    const { reason, rule, parts } = answer;
    return { ...explanation, reason, parts, ...(rule && { rule }) };
  };
  const decide = (call: Call, options?: CallOptions) => {
    const { mode: _mode, parts: _parts, ...decision } = explain(call, options);
    return decision;
  };
  return hooks.length > 0 ? { ...engine, hookAnswer, explain, decide } : engine;
}

function ask({ file, table }: InstalledHook, root: string, call: Call, options: CallOptions): Answer | undefined {
  if (table) return table.hook?.observe ? undefined : answerOf(table, dirname(file), { cwd: root }, call, options);
  const reason = `the hook \`${file}\` is missing or damaged, which blocks every call; run \`permc build\``;
  return { decision: "deny", reason, message: reason, parts: [] };
}
