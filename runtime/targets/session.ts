import type { CallOptions } from "../call.js";
import type { Mode } from "../core/index.js";
import { branchReader } from "../git/branches.js";
import { type Places, workspaceAt } from "../host.js";
import type { Settings } from "./claude/settings.js";
import type { TargetContext } from "./judge.js";

/** What a table's settings and a call's options say of the session that the call is made in. */
export function sessionAt(
  { settings: { permissions }, hook }: { settings: Settings; hook?: Pick<TargetContext, "runners"> },
  places: Places,
  options: CallOptions,
  mode: Mode,
  workspace = workspaceAt(places, permissions.additionalDirectories ?? []),
): TargetContext {
  return {
    workspace,
    cwd: options.cwd === undefined ? workspace.cwd : workspace.resolve(options.cwd, workspace.cwd),
    mode,
    agent: options.agent,
    env: options.env ?? places.env ?? {},
    context: options.context,
    branchesOf: branchReader(options.branch),
    trace: options.trace,
    runners: hook?.runners ?? [],
    blocksOutside: permissions.blockReadsOutsideWorkingDirectories || permissions.blockWritesOutsideWorkingDirectories,
  };
}
