import { homedir } from "node:os";
import type { EngineOptions } from "../engine.js";
import { nodeHost } from "../host.js";
import { effectiveMode } from "../modes.js";
import { Workspace } from "../paths/workspace.js";
import type { Table } from "../table/format.js";
import { Guard } from "./guard.js";
import { Judge } from "./judge.js";
import type { Options } from "./peer.js";
import { inlineSettings, mergeSettings } from "./settings.js";

export interface PolicyOptions extends Omit<EngineOptions, "cwd"> {
  /**
   * The session's other rules, from `loadSettings`. The policy's hook approves a loop, a subshell or the like only if it
   * has these to check it against.
   */
  readonly otherRules?: Table;
}

/** Options for the Agent SDK's `query()`: the caller's own, with a table's rules, mode and callbacks added. */
export function withPolicy(table: Table, options: Options = {}, policyOptions: PolicyOptions = {}): Options {
  const places = placesOf(options, policyOptions);
  const guard = new Guard(new Judge(table, policyOptions.otherRules, places));
  const own = inlineSettings(options.settings);
  const settings = mergeSettings(table, own, new Workspace(places, [], places.host));
  // Left to itself the SDK may start in `auto`, which a policy with no `mode` does not mean.
  const permissionMode = effectiveMode(options.permissionMode ?? settings.permissions?.defaultMode, table.settings);
  const bypasses = permissionMode === "bypassPermissions";
  // With nobody to ask the client denies by itself, and here a callback would only draw an error or a warning.
  const needsCallback = options.canUseTool !== undefined || !(bypasses || options.permissionPromptToolName);
  return {
    ...options,
    settings,
    // A large policy does not fit on a command line.
    settingsDelivery: options.settingsDelivery ?? "initialize",
    permissionMode,
    ...(bypasses &&
      options.permissionMode === undefined && {
        allowDangerouslySkipPermissions: options.allowDangerouslySkipPermissions ?? true,
      }),
    hooks: { ...options.hooks, PreToolUse: guard.preToolUse(options.hooks?.PreToolUse ?? []) },
    ...(needsCallback && { canUseTool: guard.canUseTool(options.canUseTool) }),
  };
}

/** The client resolves the links in its working directory before it anchors rules there. */
function placesOf({ cwd = process.cwd(), env }: Options, given: PolicyOptions) {
  const { platform, host = nodeHost, home = env?.["HOME"] ?? homedir(), root = cwd } = given;
  return { platform, host, home, cwd: host.realpath(cwd), root: host.realpath(root) };
}
