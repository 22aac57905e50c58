import type { Call, Decision } from "../../../runtime/call.js";
import type { Rule } from "../../../runtime/core/index.js";
import type { HookProgram, Table } from "../../../runtime/table/format.js";
import { effectiveMode } from "../../../runtime/targets/claude/modes.js";
import { meaningOf } from "../../analysis/rulebook.js";
import { withStartingMode } from "../../analysis/testing/starting-mode.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import { placeOf } from "../../text.js";
import { displayPath } from "../policy-file.js";
import { openSettings, type Session } from "../session.js";

/** How the settings that Claude Code would load decide a call, where that is not as the policy does. */
export interface Difference extends Decision {
  readonly cause: string;
}

export function compareWithSettings(call: Call, byPolicy: Decision, session: Session): Difference | undefined {
  if (!session.compiled || (session.options.target ?? "claude") !== "claude") return undefined;
  const settings = openSettings(session.options);
  const bySettings = settings.engine.decide(call, session.options);
  if (bySettings.decision === byPolicy.decision) return undefined;
  return { ...bySettings, cause: findCause(bySettings, session, settings) };
}

function findCause(decision: Decision, policy: Session, settings: Session): string {
  const { rule } = decision;
  if (rule && rule.source !== policy.table.scope)
    return `the ${rule.source} settings have \`${rule.native}\` (${placeOf(rule)})`;
  if (settings.hooks?.some(({ table }) => !table)) return decision.reason;
  return (
    notLoaded(policy, settings) ??
    otherRules(decision, policy.table, settings.table) ??
    otherHook(policy.table, settings) ??
    otherMode(policy, settings.table) ??
    "another source's rules or directories differ from the policy's, or the settings are stale"
  );
}

function isInProject({ scope }: Table): boolean {
  return scope === "project" || scope === "local";
}

function notLoaded({ table, compiled, options }: Session, { diagnostics }: Session): string | undefined {
  if (isInProject(table) && compiled && compiled.root !== options.cwd) {
    return `it loads no project settings when it is started in a subdirectory or elsewhere; start it in \`${displayPath(compiled.root)}\``;
  }
  const voided = diagnostics.find((diagnostic) => hasErrors([diagnostic]));
  return voided && `it ignores \`${voided.file}\`: ${voided.message}`;
}

function otherRules({ rule, step }: Decision, policy: Table, settings: Table): string | undefined {
  const key = ({ effect, native }: Rule) => `${effect} ${native}`;
  const loaded = new Set(settings.rules.map(key));
  if (!policy.rules.every((it) => loaded.has(key(it)))) return "the settings are stale; run `permc build`";
  if (!rule || step === "hook" || policy.rules.some((it) => key(it) === key(rule))) return undefined;
  return `\`${rule.native}\` (${placeOf(rule)}) is not in the policy; if the settings are stale, run \`permc build\``;
}

function otherHook({ hook, scope }: Table, { hooks = [], table: { settings } }: Session): string | undefined {
  const installed = hooks.find(({ table }) => table?.scope === scope)?.table?.hook;
  const turnedOff = (["disableAllHooks", "allowManagedHooksOnly"] as const).find((key) => settings[key]);
  if (hook && !installed && turnedOff) return `\`${turnedOff}\` turns the policy's hook off`;
  const meaning = (program?: HookProgram) => meaningOf([program?.observe, program?.runners, program?.rules]);
  return meaning(hook) === meaning(installed) ? undefined : "the hook is stale; run `permc build`";
}

function otherMode({ table, options }: Session, { settings }: Table): string | undefined {
  const meant = effectiveMode(options.mode, withStartingMode(table).settings);
  const actual = effectiveMode(options.mode, settings);
  return meant === actual
    ? undefined
    : `it starts in ${actual} mode, because another source sets that or the settings are stale`;
}
