import type { Table } from "../../../runtime/table/format.js";
import { mergeSettings } from "../../targets/claude/settings/merge.js";

/** The policy's mode, if Claude Code takes no such mode from a settings file of the policy's scope. */
export function ignoredMode({ scope, settings }: Table): string | undefined {
  const isHeeded = !scope || mergeSettings([{ source: scope, settings }]).permissions.defaultMode !== undefined;
  return isHeeded ? undefined : settings.permissions.defaultMode;
}

/** The table without a mode that Claude Code ignores, so that a call which names no mode is decided as it is there. */
export function withStartingMode(table: Table): Table {
  if (ignoredMode(table) === undefined) return table;
  const { defaultMode: _ignored, ...permissions } = table.settings.permissions;
  return { ...table, settings: { ...table.settings, permissions } };
}
