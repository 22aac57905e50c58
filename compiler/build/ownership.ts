import type { Table } from "../../runtime/table/format.js";
import { type ExportedSettings, toSettings } from "../emit/to-settings.js";

/** A table as `build` stores it, with the record of what it owns in the settings files that it has written. */
export interface StoredTable extends Table {
  /** Which settings file this table was exported to; see `Target.key`. */
  readonly target?: string;
  /** What earlier builds wrote and no later one has replaced: in other files, or in a build that did not finish. */
  readonly earlier?: readonly Claim[];
}

export interface Claim {
  readonly target: string;
  readonly settings: Omit<ExportedSettings, "hooks">;
  readonly hook?: true;
}

export function claimsOf(previous: StoredTable | undefined): Claim[] {
  if (!previous) return [];
  // The registration itself stays out of the record, since it can hold a path of this machine.
  const { hooks, ...settings } = toSettings(previous);
  const target = previous.target ?? previous.scope ?? "project";
  return [...(previous.earlier ?? []), { target, settings, ...(hooks && { hook: true }) }];
}

export function withClaims(table: Table, target: string, claims: readonly Claim[]): StoredTable {
  const { format, version, scope, ...rest } = table;
  return { format, version, scope, target, ...rest, ...(claims.length > 0 && { earlier: claims }) };
}
