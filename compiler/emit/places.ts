import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Scope } from "../../runtime/table/format.js";
import { hookFileName } from "../hook/registration.js";
import { managedDirectoryOf } from "../native/settings/sources.js";

export function settingsPath(scope: Scope, root: string): string {
  switch (scope) {
    case "project":
      return join(root, ".claude", "settings.json");
    case "local":
      return join(root, ".claude", "settings.local.json");
    case "user":
      return resolve(process.env["CLAUDE_CONFIG_DIR"] || join(homedir(), ".claude"), "settings.json");
    case "managed":
      return join(managedDirectoryOf(process.platform), "managed-settings.json");
  }
}

/** A project's hook is always in its `.claude/`; any other sits beside its settings file. */
export function hookPath(scope: Scope, root: string, settings = settingsPath(scope, root)): string {
  return join(
    scope === "project" || scope === "local" ? join(root, ".claude") : dirname(settings),
    hookFileName(scope),
  );
}
