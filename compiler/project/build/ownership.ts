import { isRecord } from "../../../runtime/call.js";
import type { Scope } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { type Table, targetsOf } from "../../../runtime/table/format.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import { type ExportedSettings, toSettings } from "../../targets/claude/to-settings.js";
import type { Written } from "./entries.js";

/** A table as `build` stores it, with the record of what it owns in the settings files that it has written. */
export interface StoredTable extends Table {
  /** Which settings file this table was exported to; see `Destination.key`. */
  readonly target?: string;
  /** What earlier builds wrote and no later one has replaced: in other files, or in a build that did not finish. */
  readonly earlier?: readonly Claim[];
  /** The `never`s of used files, so that `diff` can tell when a package has dropped one. */
  readonly proved?: readonly string[];
  /** What builds wrote for the other targets. */
  readonly exports?: readonly FileClaim[];
}

/** A file of another target: a generated one, or with `entries`, one that is the user's too. */
export interface FileClaim extends Partial<Written> {
  readonly target: TargetName;
  readonly scope: Scope;
  /** From the target's folder for that scope. */
  readonly file: string;
  /** Its text before the first build, if that was only white space. */
  readonly blank?: string;
}

/** A table may come from anywhere, so a claim counts only if it is sound and stays inside its target's folder. */
export function fileClaimsOf({ exports }: StoredTable): FileClaim[] {
  const isPath = (path: unknown): path is string[] =>
    Array.isArray(path) && path.every((key) => typeof key === "string");
  const isListOf = (list: unknown, test: (item: unknown) => boolean) =>
    list === undefined || (Array.isArray(list) && list.every(test));
  const isSound = (claim: unknown) =>
    isRecord(claim) &&
    typeof claim["file"] === "string" &&
    !claim["file"].includes("..") &&
    (claim["blank"] === undefined || (typeof claim["blank"] === "string" && claim["blank"].trim() === "")) &&
    isListOf(claim["created"], isPath) &&
    isListOf(claim["expanded"], (path) => isPath(path) && path.length > 1) &&
    isListOf(claim["entries"], (entry) => isRecord(entry) && isPath(entry["path"]));
  return Array.isArray(exports) ? (exports as FileClaim[]).filter(isSound) : [];
}

/** What a build writes to Claude Code's settings: nothing, unless it is among the targets. */
export function settingsToBuild(table: Table, hookFile?: string): ExportedSettings {
  return targetsOf(table).includes("claude") ? toSettings(table, nodeHost, hookFile) : { permissions: {} };
}

export interface Claim {
  readonly target: string;
  readonly settings: Omit<ExportedSettings, "hooks">;
  readonly hook?: true;
}

export function claimsOf(previous: StoredTable | undefined): Claim[] {
  if (!previous) return [];
  // The registration itself stays out of the record, since it can hold a path of this machine.
  const { hooks: _hooks, ...settings } = settingsToBuild(previous);
  const target = previous.target ?? previous.scope ?? "project";
  return [...(previous.earlier ?? []), { target, settings, ...(previous.hook && { hook: true }) }];
}

export function withClaims(
  table: StoredTable,
  target: string,
  claims: readonly Claim[],
  exports: readonly FileClaim[] = [],
): StoredTable {
  const { format, version, scope, ...rest } = table;
  return {
    format,
    version,
    scope,
    target,
    ...rest,
    ...(claims.length > 0 && { earlier: claims }),
    ...(exports.length > 0 && { exports }),
  };
}
