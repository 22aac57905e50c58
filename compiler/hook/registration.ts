import type { Scope } from "../../runtime/table/format.js";

const PROJECT = "${CLAUDE_PROJECT_DIR}";

/** One entry of `hooks.PreToolUse` in a settings file. */
export interface HookRegistration {
  readonly matcher: "*";
  readonly hooks: readonly [
    {
      readonly type: "command";
      readonly command: "node";
      readonly args: readonly [string];
      readonly onFailure: "block";
    },
  ];
}

/** The name of the hook's file, which sits beside the scope's settings file. */
export function hookFileName(scope: Scope): string {
  return scope === "local" ? "policy.local.hook.cjs" : "policy.hook.cjs";
}

/** A user's or a managed hook goes by its absolute path, so that no repository can stand in for it. */
export function hookRegistration(scope: Scope, hookFile: string): HookRegistration {
  const inProject = scope === "project" || scope === "local";
  const file = inProject ? `${PROJECT}/.claude/${hookFileName(scope)}` : hookFile;
  return { matcher: "*", hooks: [{ type: "command", command: "node", args: [file], onFailure: "block" }] };
}

/** Whether an entry of `hooks.PreToolUse` runs a generated hook and nothing else. */
export function isHookRegistration(entry: unknown): boolean {
  const hooks = listAt(entry, "hooks");
  return hooks.length > 0 && hooks.every(isHookCommand);
}

/** The files of the generated hooks that a settings file registers, for a client that starts in `root`. */
export function registeredFiles(settings: unknown, root: string): string[] {
  const hooks = listAt(field(settings, "hooks"), "PreToolUse").flatMap((entry) => listAt(entry, "hooks"));
  return hooks.filter(isHookCommand).map((hook) => String(listAt(hook, "args")[0]).replace(PROJECT, () => root));
}

/** Whether one of an entry's `hooks` runs a generated hook. A user may have added hooks of their own beside it. */
export function isHookCommand(hook: unknown): boolean {
  const [file] = listAt(hook, "args");
  return field(hook, "command") === "node" && /[\\/]policy(?:\.local)?\.hook\.cjs$/.test(String(file));
}

export function listAt(value: unknown, name: string): unknown[] {
  const list = field(value, name);
  return Array.isArray(list) ? list : [];
}

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}
