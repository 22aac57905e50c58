// The keys of Claude Code's settings that decide calls, besides the rule lists.
import { isRecord, type ModeName } from "../../call.js";

export type SettingValue = string | boolean | number | readonly string[];

/** The keys of Claude Code's `permissions`, other than the rule lists. */
export interface PermissionSettings {
  readonly defaultMode?: ModeName;
  readonly additionalDirectories?: readonly string[];
  readonly disableBypassPermissionsMode?: "disable";
  readonly disableAutoMode?: "disable";
  readonly blockReadsOutsideWorkingDirectories?: boolean;
  readonly blockWritesOutsideWorkingDirectories?: boolean;
  /** As `blockReadsOutsideWorkingDirectories`, but shell commands are left alone. */
  readonly blockFileToolReadsOutsideWorkingDirectories?: boolean;
  readonly blockReadsExemptPaths?: readonly string[];
  readonly denyInsteadOfPrompting?: boolean;
  readonly webFetchAllowRulesSkipAsk?: boolean;
  readonly [key: string]: SettingValue | undefined;
}

export interface SandboxSettings {
  readonly enabled?: boolean;
  readonly autoAllowBashIfSandboxed?: boolean;
  readonly allowUnsandboxedCommands?: boolean;
  readonly excludedCommands?: readonly string[];
}

/** What decides calls besides the rules, in the shape of Claude Code's settings. */
export interface Settings {
  readonly permissions: PermissionSettings;
  readonly allowManagedPermissionRulesOnly?: boolean;
  /** These two say whether Claude Code runs the hooks of settings files. Only loaded settings have them. */
  readonly disableAllHooks?: boolean;
  readonly allowManagedHooksOnly?: boolean;
  readonly sandbox?: SandboxSettings;
  /** What a policy sets outside `permissions`, by dotted path. Those that decide calls are repeated above. */
  readonly keys?: Readonly<Record<string, SettingValue>>;
}

/** A copy of a settings object with values put at dotted paths. `combine` settles a value that is already there. */
export function withKeys<T extends object>(
  settings: T,
  keys: Settings["keys"] = {},
  combine: (present: unknown, value: SettingValue) => unknown = (_, value) => value,
): T {
  const put = (json: unknown, [name, ...rest]: readonly string[], value: SettingValue): unknown => {
    if (name === undefined) return combine(json, value);
    const members = new Map(Object.entries(isRecord(json) ? json : {}));
    return Object.fromEntries(members.set(name, put(members.get(name), rest, value)));
  };
  return Object.entries(keys).reduce((json, [key, value]) => put(json, key.split("."), value) as T, settings);
}
