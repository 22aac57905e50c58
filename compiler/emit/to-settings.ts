import { EFFECTS, type Effect } from "../../runtime/call.js";
import type { PermissionSettings, Table } from "../../runtime/table/format.js";
import { type HookRegistration, hookRegistration } from "../hook/registration.js";
import { hookPath } from "./places.js";

export type Permissions = PermissionSettings & Partial<Record<Effect, string[]>>;

/** The part of a Claude Code settings file that a table stands for. */
export interface ExportedSettings {
  readonly permissions: Permissions;
  readonly allowManagedPermissionRulesOnly?: boolean;
  /** Under `enforce hook`, the entry that runs the file which `permc build` writes. */
  readonly hooks?: { readonly PreToolUse: readonly [HookRegistration] };
}

/** `hookFile` says where a user's or a managed hook is, if not beside that scope's usual settings file. */
export function toSettings(table: Table, hookFile?: string): ExportedSettings {
  const { rules, settings, scope = "project" } = table;
  const lists = EFFECTS.toReversed()
    .map((effect) => [effect, rules.filter((rule) => rule.effect === effect).map(({ native }) => native)] as const)
    .filter(([, list]) => list.length > 0);
  const { permissions, allowManagedPermissionRulesOnly } = settings;
  return {
    permissions: { ...Object.fromEntries(lists), ...permissions },
    ...(allowManagedPermissionRulesOnly !== undefined && { allowManagedPermissionRulesOnly }),
    ...(table.hook !== undefined && {
      hooks: { PreToolUse: [hookRegistration(scope, hookFile ?? hookPath(scope, "."))] },
    }),
  };
}
