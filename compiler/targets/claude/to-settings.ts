import { resolve } from "node:path";
import { type Effect, EFFECTS } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import type { Table } from "../../../runtime/table/format.js";
import { type PermissionSettings, withKeys } from "../../../runtime/targets/claude/settings.js";
import { type HookRegistration, hookRegistration } from "./hook/registration.js";
import { hookPath, settingsPath } from "./places.js";

export type Permissions = PermissionSettings & Partial<Record<Effect, string[]>>;

/** The part of a Claude Code settings file that a table stands for. It also has the policy's dotted keys. */
export interface ExportedSettings {
  readonly permissions: Permissions;
  readonly allowManagedPermissionRulesOnly?: boolean;
  /** Under `enforce hook`, the entry that runs the file which `permc build` writes. */
  readonly hooks?: { readonly PreToolUse: readonly [HookRegistration] };
}

/** `hookFile` says where a local, user or managed hook is, if not beside that scope's usual settings file. */
export function toSettings(table: Table, host: SystemHost, hookFile?: string): ExportedSettings {
  const { rules, settings, scope = "project" } = table;
  const lists = EFFECTS.toReversed()
    .map((effect) => [effect, rules.filter((rule) => rule.effect === effect).map(({ native }) => native)] as const)
    .filter(([, list]) => list.length > 0);
  const { permissions, allowManagedPermissionRulesOnly } = settings;
  const exported: ExportedSettings = {
    permissions: { ...Object.fromEntries(lists), ...permissions },
    ...(allowManagedPermissionRulesOnly !== undefined && { allowManagedPermissionRulesOnly }),
    ...(table.hook !== undefined && {
      hooks: {
        PreToolUse: [
          hookRegistration(
            scope,
            resolve(host.cwd(), hookFile ?? hookPath(scope, ".", settingsPath(scope, ".", host))),
          ),
        ],
      },
    }),
  };
  return withKeys(exported, settings.keys);
}
