import type { Source } from "../../../../runtime/core/index.js";
import type { Settings } from "../../../../runtime/targets/claude/settings.js";
import type { SettingsFile } from "./file.js";
import { BLOCK_KEYS } from "./schema.js";

type Layer = Pick<SettingsFile, "source" | "settings">;

/** Keys that Claude Code takes from some sources only. */
const HEEDED_FROM = new Map<string, readonly Source[]>([
  ["allowManagedPermissionRulesOnly", ["managed"]],
  ["allowManagedHooksOnly", ["managed"]],
  ["webFetchAllowRulesSkipAsk", ["managed"]],
  ["denyInsteadOfPrompting", ["managed", "flag", "user"]],
  ["blockFileToolReadsOutsideWorkingDirectories", ["flag"]],
  ["blockReadsExemptPaths", ["flag"]],
]);

const TRUE_WINS = new Set<string>([...BLOCK_KEYS, "denyInsteadOfPrompting"]);

/** Lists add up, and a single value comes from the first of `layers` that has it. */
export function mergeSettings(layers: readonly Layer[]): Settings {
  // Among managed files the one that is read last wins.
  const managed = layers.filter(({ source }) => source === "managed").toReversed();
  const ranked = [...managed, ...layers.filter(({ source }) => source !== "managed")];
  const hasSandbox = ranked.some(({ settings }) => settings.sandbox);
  return {
    ...mergePart(ranked, (settings) => settings),
    permissions: mergePart(ranked, ({ permissions }) => permissions),
    ...(hasSandbox && { sandbox: mergePart(ranked, ({ sandbox }) => sandbox ?? {}) }),
  };
}

function mergePart<Part extends object>(layers: readonly Layer[], partOf: (settings: Settings) => Part): Part {
  const merged = new Map<string, unknown>();
  for (const { source, settings } of layers) {
    for (const [key, value] of Object.entries(partOf(settings))) {
      if (isHeeded(key, value, source)) merged.set(key, combine(key, merged.get(key), value));
    }
  }
  return Object.fromEntries(merged) as Part;
}

function isHeeded(key: string, value: unknown, source: Source): boolean {
  if (key === "defaultMode" && (value === "auto" || value === "bypassPermissions"))
    return source !== "project" && source !== "local";
  return HEEDED_FROM.get(key)?.includes(source) ?? true;
}

function combine(key: string, earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...new Set<unknown>([...earlier, ...later])];
  return TRUE_WINS.has(key) && later === true ? true : (earlier ?? later);
}
