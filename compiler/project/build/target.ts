import { createHash } from "node:crypto";
import { dirname, relative, resolve } from "node:path";
import type { Scope } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { toPosix } from "../../policy/locate.js";
import { hookPath, settingsPath } from "../../targets/claude/places.js";

/** Where a build writes. Paths are absolute. */
export interface Destination {
  readonly settings: string;
  readonly table: string;
  readonly hook: string;
  /** Names the settings file in the table, without a machine's paths: the scope, or a digest for any other file. */
  readonly key: string;
}

export function tablePath(policyPath: string): string {
  return `${resolve(policyPath).replace(/\.perm$/, "")}.table.json`;
}

export function findTarget(policyPath: string, scope: Scope, root: string, out?: string): Destination {
  const usual = settingsPath(scope, root, nodeHost);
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
