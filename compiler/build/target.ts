import { createHash } from "node:crypto";
import { dirname, relative, resolve } from "node:path";
import type { Scope } from "../../runtime/table/format.js";
import { hookPath, settingsPath } from "../emit/places.js";
import { toPosix } from "../resolve/locate.js";

/** Where a build writes. Paths are absolute. */
export interface Target {
  readonly settings: string;
  readonly table: string;
  readonly hook: string;
  /** Names the settings file in the table, without a machine's paths: the scope, or a digest for any other file. */
  readonly key: string;
}

export function tablePath(policyPath: string): string {
  return `${resolve(policyPath).replace(/\.perm$/, "")}.table.json`;
}

export function findTarget(policyPath: string, scope: Scope, root: string, out?: string): Target {
  const usual = settingsPath(scope, root);
  const settings = out === undefined ? usual : resolve(out);
  const table = tablePath(policyPath);
  return {
    settings,
    table,
    hook: hookPath(scope, root, settings),
    key: settings === usual ? scope : digest(toPosix(relative(dirname(table), settings))),
  };
}

function digest(text: string): string {
  return `file-${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
}
