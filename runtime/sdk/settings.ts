import { isRecord } from "../call.js";
import { EFFECTS, type Workspace } from "../core/index.js";
import type { Table } from "../table/format.js";
import { type PermissionSettings, withKeys } from "../targets/claude/settings.js";
import type { Options, SdkSettings } from "./peer.js";
import { ruleList } from "./rule-lists.js";

/** The caller's `settings` option, as an object. */
export function inlineSettings(settings: Options["settings"] = {}): SdkSettings {
  const value: unknown = typeof settings === "string" && /^\s*\{/.test(settings) ? JSON.parse(settings) : settings;
  if (isRecord(value)) return value;
  throw new TypeError("the policy's rules cannot be added to a settings file: pass `settings` as an object");
}

/** The caller's settings, with the table's rules and permission settings added. */
export function mergeSettings(table: Table, own: SdkSettings, workspace: Workspace): SdkSettings {
  if (table.settings.allowManagedPermissionRulesOnly) {
    throw new TypeError("`allowManagedPermissionRulesOnly` works only in managed settings: remove it from this policy");
  }
  const permissions = new Map<string, unknown>(Object.entries(own.permissions ?? {}));
  for (const [key, value] of Object.entries(withAbsoluteDirectories(table.settings.permissions, workspace))) {
    permissions.set(key, combine(permissions.get(key), value));
  }
  const { root, disk } = workspace;
  const project = { root, isRepository: disk.realPath(workspace.resolve(".git", root)) !== undefined };
  for (const effect of EFFECTS) {
    permissions.set(effect, ruleList(effect, table.rules, own.permissions?.[effect] ?? [], project));
  }
  const addUp = (present: unknown, value: unknown) => (Array.isArray(present) ? combine(present, value) : value);
  return withKeys({ ...own, permissions: Object.fromEntries(permissions) }, table.settings.keys, addUp);
}

function withAbsoluteDirectories(permissions: PermissionSettings, workspace: Workspace): PermissionSettings {
  const absolute = (path: string) => workspace.style.toNative(workspace.resolve(path, workspace.root));
  const directories = permissions.additionalDirectories?.map(absolute);
  return directories ? { ...permissions, additionalDirectories: directories } : permissions;
}

/** Lists add up. The switches are all restrictions, so one that the caller has turned on stays on. */
function combine(own: unknown, policy: unknown): unknown {
  if (Array.isArray(own) && Array.isArray(policy)) return [...own, ...policy];
  return own === true ? own : policy;
}
