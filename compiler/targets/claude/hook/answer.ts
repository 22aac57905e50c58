// What a generated hook answers, given where it is installed and the settings files around it.
import { basename, dirname } from "node:path";
import type { Call, CallOptions, Decision } from "../../../../runtime/call.js";
import { RuleIndex } from "../../../../runtime/core/index.js";
import { type Places, placesOn } from "../../../../runtime/host.js";
import type { Table } from "../../../../runtime/table/format.js";
import type { HookSite } from "../../../../runtime/targets/adapter.js";
import {
  type Answer,
  runHook,
  strictestStop,
  withoutAnswer,
  withoutApproval,
} from "../../../../runtime/targets/claude/hook.js";
import { effectiveMode } from "../../../../runtime/targets/claude/modes.js";
import { anchoringsOf } from "../../../../runtime/targets/claude/paths/worktrees.js";
import { sessionAt } from "../../../../runtime/targets/session.js";
import { isVetoed } from "./other-sources.js";

/** What a generated hook answers, or under `observe` would, and what the policy comes to if it does not answer. */
export function consultHook(
  table: Table,
  site: HookSite,
  { call, options }: { call: Call; options: CallOptions },
): { answer: Answer | undefined; otherwise: Decision } {
  const mode = effectiveMode(options.mode, table.settings);
  const approves = table.scope === "managed" || !table.settings.allowManagedPermissionRulesOnly;
  const run = (it: Table, places: Places) =>
    runHook(new RuleIndex(it.hook?.rules ?? []), call, { ...sessionAt(it, places, options, mode), approves });
  const [current, ...others] = anchorings(table, site, options.cwd);
  const first = run(table, current);
  const answer = strictestStop([first.answer, ...others.map((places) => run(table, places).answer)]) ?? first.answer;
  const isHeld = answer?.decision === "allow" && isVetoed(table, site, (it) => run(it, current).answer);
  return { answer: isHeld ? withoutApproval(answer) : answer, otherwise: withoutAnswer(first.ruling, call, mode) };
}

export function anchorings(table: Table, { directory, start, host }: HookSite, cwd = start): [Places, ...Places[]] {
  const [first, ...others] = anchoringsOf(projectOf(table, directory) ?? start, start, cwd, host);
  return [placesOn(host, first), ...others.map((other) => placesOn(host, other))];
}

/** The project that a hook belongs to. A user's or a managed hook has none. */
export function projectOf({ scope }: Table, directory: string): string | undefined {
  const isInProject = (scope === "project" || scope === "local") && basename(directory) === ".claude";
  return isInProject ? dirname(directory) : undefined;
}
