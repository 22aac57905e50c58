import { isDeepStrictEqual } from "node:util";
import type { Table } from "../../../runtime/table/format.js";
import { effectiveMode } from "../../../runtime/targets/claude/modes.js";
import { layoutsFor } from "../layout.js";

export interface SettingChange {
  readonly name: string;
  /** Absent where it is not set. */
  readonly before?: unknown;
  readonly after?: unknown;
}

interface Setting {
  readonly shown: unknown;
  /** What is compared, where two spellings can mean one thing. */
  readonly meaning?: unknown;
  /** Nothing sets it, and `shown` is only what is assumed. */
  readonly isAssumed?: boolean;
}

export type NamedSettings = ReadonlyMap<string, Setting>;

/** What decides calls besides the rules. `others` are further settings by name, such as hooks. */
export function settingsOf({ settings, hook, rules }: Table, others: Readonly<Record<string, unknown>>): NamedSettings {
  const { defaultMode: mode, additionalDirectories: directories = [], ...permissions } = settings.permissions;
  const places = layoutsFor(directories).map((layout) => layout.directories.toSorted());
  // Where no mode is stated, Claude Code may start in `auto`.
  const isAssumed = mode === undefined && !permissions.disableAutoMode;
  const plain = {
    ...permissions,
    allowManagedPermissionRulesOnly: settings.allowManagedPermissionRulesOnly,
    hook: hook && (hook.observe ? "observe" : "enforce"),
    "hook log": hook?.log,
    runners: hook?.runners,
    targets: hook?.targets ?? ["claude"],
    // They bear on a person's moves and on no call, so there is no example to show.
    "Cd rules": rules.flatMap(({ effect, native }) => (/^Cd(?:\(|$)/.test(native) ? `${effect} ${native}` : [])),
    ...others,
  };
  return new Map<string, Setting>([
    ["mode", { shown: effectiveMode(undefined, settings), isAssumed }],
    ["directories", { shown: directories, meaning: places }],
    ...Object.entries(plain).map(([name, shown]) => [name, { shown }] as const),
  ]);
}

export function diffSettings(before: NamedSettings, after: NamedSettings): SettingChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name): SettingChange[] => {
    const [was, is] = [before.get(name), after.get(name)];
    if (!isDeepStrictEqual(meaningOf(was), meaningOf(is))) return [{ name, before: was?.shown, after: is?.shown }];
    return is?.isAssumed && !was?.isAssumed ? [{ name, before: was?.shown }] : [];
  });
}

/** A switch that is off and a list that is empty are as good as unset, and a list's order means nothing. */
function meaningOf(setting: Setting | undefined): unknown {
  const value = setting?.meaning ?? setting?.shown;
  if (!Array.isArray(value) || setting?.meaning) return value === false ? undefined : value;
  return value.length === 0 ? undefined : new Set(value);
}
