import { isDeepStrictEqual } from "node:util";
import type { EmbeddedOptions } from "../embedded.js";
import { nodeHost, nodeWorkspace } from "../node.js";
import type { Table } from "../table/format.js";
import { effectiveMode } from "../targets/claude/modes.js";
import { Guard, type GuardOptions } from "./guard.js";
import { Judge } from "./judge.js";
import type { Options, Query, SdkSettings } from "./peer.js";
import { inlineSettings, mergeSettings } from "./settings.js";

export interface PolicyOptions extends Omit<EmbeddedOptions, "cwd" | keyof GuardOptions>, GuardOptions {
  /**
   * The session's other rules, from `loadSettings`. The policy's hook approves a loop, a subshell or the like only if it
   * has these to check it against.
   */
  readonly otherRules?: Table;
}

/** The policy of one session of the Agent SDK. */
export interface SessionPolicy {
  /** For `query()`. */
  readonly options: Options;
  /**
   * Holds the running `query` to another table, from the next call on. Claude Code keeps the mode, and the deny and ask
   * rules that the session started with. If it does not take the new rules this rejects, and the hook still enforces them.
   */
  readonly replacePolicy: (table: Table, query: Pick<Query, "applyFlagSettings">) => Promise<void>;
}

/** Options for the Agent SDK's `query()`: the caller's own, with a table's rules, mode and callbacks added. */
export function withPolicy(table: Table, options: Options = {}, policyOptions: PolicyOptions = {}): Options {
  return createSessionPolicy(table, options, policyOptions).options;
}

/** As `withPolicy`, for a policy that may change while the session runs. */
export function createSessionPolicy(
  table: Table,
  options: Options = {},
  policyOptions: PolicyOptions = {},
): SessionPolicy {
  const places = placesOf(options, policyOptions);
  const judgeFor = (it: Table) => new Judge(it, policyOptions.otherRules, places);
  const settingsFor = (it: Table) => mergeSettings(it, inlineSettings(options.settings), nodeWorkspace(places));
  const guard = new Guard(judgeFor(table), policyOptions);
  return {
    options: optionsFor(table, options, settingsFor(table), guard),
    async replacePolicy(next, query) {
      if (typeof query?.applyFlagSettings !== "function")
        throw new TypeError("`replacePolicy` needs what `query()` returned, to hand it the new rules");
      const judge = judgeFor(next);
      if (!isDeepStrictEqual(next.settings.keys, table.settings.keys))
        throw new TypeError("settings outside `permissions` cannot change in a running session: start a new one");
      const { permissions } = settingsFor(next);
      guard.replace(judge);
      await query.applyFlagSettings({ permissions });
    },
  };
}

function optionsFor(table: Table, options: Options, settings: SdkSettings, guard: Guard): Options {
  // Left to itself the SDK may start in `auto`, which a policy with no `mode` does not mean.
  const permissionMode = effectiveMode(options.permissionMode ?? settings.permissions?.defaultMode, table.settings);
  const bypasses = permissionMode === "bypassPermissions";
  // With nobody to ask Claude Code denies by itself, and here a callback would only draw an error or a warning.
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
    hooks: {
      ...options.hooks,
      PreToolUse: guard.preToolUse(options.hooks?.PreToolUse ?? []),
      ...(options.hooks?.PermissionRequest && {
        PermissionRequest: guard.permissionRequest(options.hooks.PermissionRequest),
      }),
    },
    ...(needsCallback && { canUseTool: guard.canUseTool(options.canUseTool) }),
  };
}

/** Claude Code resolves the links in its working directory before it anchors rules there. */
function placesOf({ cwd = nodeHost.cwd(), env }: Options, given: PolicyOptions) {
  const { platform, host = nodeHost, home = env?.["HOME"] ?? nodeHost.home(), root = cwd, tools } = given;
  return { platform, host, home, tools, env: given.env ?? env, cwd: host.realpath(cwd), root: host.realpath(root) };
}
