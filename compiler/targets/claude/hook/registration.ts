/*
 * The entry in a settings file that runs the generated hook. It is a shell line, because Claude Code before 2.1.139,
 * GitHub Copilot CLI and Cursor all load these hooks and drop `args`.
 */
import { resolve } from "node:path";
import type { Scope } from "../../../../runtime/core/index.js";
import type { SystemHost } from "../../../../runtime/host.js";

const PROJECT = "${CLAUDE_PROJECT_DIR}";
const FAILED =
  "permc: the hook could not run. It needs Node 18 or later on the PATH, and the file that permc build writes.";

/** One entry of `hooks.PreToolUse` in a settings file. */
export interface HookRegistration {
  readonly matcher: "*";
  readonly hooks: readonly [
    {
      readonly type: "command";
      readonly command: string;
      readonly onFailure: "block";
      /** Copilot runs these two in place of `command`. Claude Code ignores them. */
      readonly bash: string;
      readonly powershell: string;
    },
  ];
}

/** The name of the hook's file, which sits beside the scope's settings file. */
export function hookFileName(scope: Scope): string {
  return scope === "local" ? "policy.local.hook.cjs" : "policy.hook.cjs";
}

/**
 * A user's or a managed hook goes by its absolute path, so that no repository can stand in for it. So does a local one,
 * since Claude Code also loads those settings in subdirectories and worktrees, where `CLAUDE_PROJECT_DIR` is that folder.
 * It is looked for in the project next, in case the project has been moved or mounted elsewhere. `hookFile` is absolute,
 * as the machine that runs the hook spells it.
 */
export function hookRegistration(scope: Scope, hookFile: string): HookRegistration {
  const inProject = `"${PROJECT}/.claude/${hookFileName(scope)}"`;
  const file = scope === "project" ? inProject : `'${hookFile.replaceAll("'", "'\\''")}'`;
  // Node runs an empty file without complaint.
  const orElse = `&& test -s ${file} ||${scope === "local" ? ` { test -s ${inProject} && node ${inProject}; } ||` : ""}`;
  // Before 2.1.295 there is no `onFailure`, and only status 2 blocks. On Windows without Git Bash the line goes to
  // PowerShell, to which `""#` starts a comment. To a POSIX shell it is an argument, which the hook ignores.
  const command = `node ${file} ""# ${orElse} { echo '${FAILED}' >&2; exit 2; }`;
  // Copilot does not show what a failed hook printed, but it shows the reason of a deny.
  const denial = JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: FAILED });
  const bash = `node ${file} ${orElse} echo '${denial}'`;
  return { matcher: "*", hooks: [{ type: "command", command, onFailure: "block", bash, powershell: "exit 0" }] };
}

/** Whether an entry of `hooks.PreToolUse` runs a generated hook and nothing else. */
export function isHookRegistration(entry: unknown): boolean {
  const hooks = listAt(entry, "hooks");
  return hooks.length > 0 && hooks.every(isHookCommand);
}

/** The files of the generated hooks that a settings file registers, for a session that starts in `root`. */
export function registeredFiles(settings: unknown, root: string, host: SystemHost): string[] {
  const hooks = listAt(field(settings, "hooks"), "PreToolUse").flatMap((entry) => listAt(entry, "hooks"));
  const files = hooks.flatMap((hook) => fileOf(hook)?.replace(PROJECT, () => root) ?? []);
  const local = hookFileName("local");
  return files.map((file) => (file.endsWith(local) && !host.exists(file) ? resolve(root, ".claude", local) : file));
}

/** Whether one of an entry's `hooks` runs a generated hook. A user may have added hooks of their own beside it. */
export function isHookCommand(hook: unknown): boolean {
  return fileOf(hook) !== undefined;
}

/** The generated file that a hook runs. permc 0.1 registered it as `node` with `args`. */
function fileOf(hook: unknown): string | undefined {
  const command = String(field(hook, "command"));
  const [, inProject, absolute] = /^node (?:"([^"]*)"|'(.*)') ""# /s.exec(command) ?? [];
  const file = command === "node" ? listAt(hook, "args")[0] : (inProject ?? absolute?.replaceAll("'\\''", "'"));
  return typeof file === "string" && /[\\/]policy(?:\.local)?\.hook\.cjs$/.test(file) ? file : undefined;
}

export function listAt(value: unknown, name: string): unknown[] {
  const list = field(value, name);
  return Array.isArray(list) ? list : [];
}

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}
