import { isRecord } from "../../runtime/call.js";

/** Variables that choose which program runs as the hook, what it loads, or whether Claude Code runs hooks at all. */
export const HOOK_VARIABLE =
  /^env\.(?:PATH|HOME|USERPROFILE|XDG_STATE_HOME|SHELL|BASH_ENV|ENV|NODE_(?:OPTIONS|PATH)|(?:LD|DYLD)_\w+|CLAUDE_(?:PROJECT_DIR|CONFIG_DIR|CODE_(?:SHELL\w*|SIMPLE|SAFE_MODE)))$/i;

/** Options of Node that load no code. */
const HARMLESS_OPTION =
  /^(?:--max[-_](?:old|semi)[-_]space[-_]size=\d+|--dns-result-order=\w+|--no-(?:warnings|deprecation)|--enable-source-maps|--use-(?:system|openssl)-ca|)$/;

/** The names in a settings file's `env` that keep the hook from being relied on. */
export function hookVariablesIn(env: unknown): string[] {
  return Object.entries(isRecord(env) ? env : {})
    .filter(([name, value]) => HOOK_VARIABLE.test(`env.${name}`) && !isHarmless(name, String(value)))
    .map(([name]) => name);
}

function isHarmless(name: string, value: string): boolean {
  if (name === "NODE_OPTIONS") return value.split(" ").every((option) => HARMLESS_OPTION.test(option));
  return /^CLAUDE_CODE_(?:SIMPLE|SAFE_MODE)$/.test(name) && /^(?:0|false|)$/.test(value);
}
