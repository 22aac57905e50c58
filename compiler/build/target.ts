import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import type { Scope } from "../../runtime/table/format.js";
import { toPosix } from "../resolve/locate.js";

/** Where a build writes. Paths are absolute. */
export interface Target {
  readonly settings: string;
  readonly table: string;
  /** Names the settings file in the table, without a machine's paths: the scope, or a digest for any other file. */
  readonly key: string;
}

const MANAGED_DIRECTORIES = new Map([
  ["darwin", "/Library/Application Support/ClaudeCode"],
  ["win32", "C:\\Program Files\\ClaudeCode"],
]);

export function settingsPath(scope: Scope, root: string): string {
  switch (scope) {
    case "project":
      return join(root, ".claude", "settings.json");
    case "local":
      return join(root, ".claude", "settings.local.json");
    case "user":
      return resolve(process.env["CLAUDE_CONFIG_DIR"] || join(homedir(), ".claude"), "settings.json");
    case "managed":
      return join(MANAGED_DIRECTORIES.get(process.platform) ?? "/etc/claude-code", "managed-settings.json");
  }
}

export function tablePath(policyPath: string): string {
  return `${resolve(policyPath).replace(/\.perm$/, "")}.table.json`;
}

export function findTarget(policyPath: string, scope: Scope, root: string, out?: string): Target {
  const usual = settingsPath(scope, root);
  const settings = out === undefined ? usual : resolve(out);
  const table = tablePath(policyPath);
  return { settings, table, key: settings === usual ? scope : digest(toPosix(relative(dirname(table), settings))) };
}

function digest(text: string): string {
  return `file-${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
}
