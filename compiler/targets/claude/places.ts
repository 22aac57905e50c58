import { dirname, join, resolve } from "node:path";
import type { Scope } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import { hookFileName } from "./hook/registration.js";
import { managedDirectoryOf } from "./settings/sources.js";

export function settingsPath(scope: Scope, root: string, host: SystemHost): string {
  switch (scope) {
    case "project":
      return join(root, ".claude", "settings.json");
    case "local":
      return join(root, ".claude", "settings.local.json");
    case "user":
      return resolve(host.cwd(), host.env["CLAUDE_CONFIG_DIR"] || join(host.home(), ".claude"), "settings.json");
    case "managed":
      return join(managedDirectoryOf(host.platform), "managed-settings.json");
  }
}

/** A project's hook is always in its `.claude/`; any other sits beside its settings file. */
export function hookPath(scope: Scope, root: string, settings: string): string {
  return join(
    scope === "project" || scope === "local" ? join(root, ".claude") : dirname(settings),
    hookFileName(scope),
  );
}
