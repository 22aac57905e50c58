import { EFFECTS, type Effect } from "../../runtime/call.js";
import type { PermissionSettings, Table } from "../../runtime/table/format.js";

export type Permissions = PermissionSettings & Partial<Record<Effect, string[]>>;

/** The part of a Claude Code settings file that a table stands for. */
export interface ExportedSettings {
  readonly permissions: Permissions;
  readonly allowManagedPermissionRulesOnly?: boolean;
}

export function toSettings({ rules, settings }: Table): ExportedSettings {
  const lists = EFFECTS.toReversed()
    .map((effect) => [effect, rules.filter((rule) => rule.effect === effect).map(({ native }) => native)] as const)
    .filter(([, list]) => list.length > 0);
  const { permissions, allowManagedPermissionRulesOnly } = settings;
  return {
    permissions: { ...Object.fromEntries(lists), ...permissions },
    ...(allowManagedPermissionRulesOnly !== undefined && { allowManagedPermissionRulesOnly }),
  };
}
