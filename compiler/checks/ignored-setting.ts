import type { Settings } from "../../runtime/targets/claude/settings.js";
import { mergeSettings } from "../targets/claude/settings/merge.js";
import { at, type Check, type Finding } from "./check.js";
import type { CheckContext } from "./context/context.js";
import type { WrittenKey } from "./context/documents.js";
import type { Layer } from "./context/layers.js";
import { code, place } from "./findings/spelling.js";

export const ignoredSetting: Check = {
  slug: "ignored-setting",
  summary: "Claude Code does not take this setting, or these rules, from this source.",
  run: (context) => context.layers.flatMap((layer) => [...outOfScope(layer), ...overruled(layer, context)]),
};

function outOfScope({ source, loaded, keys, compiled }: Layer): Finding[] {
  if (!loaded) return [];
  const kept = mergeSettings([{ source, settings: loaded.settings }]);
  const isLost = (key: WrittenKey) => has(loaded.settings, key) && !has(kept, key);
  const reported = new Set(compiled?.diagnostics.map(({ start }) => start));
  const lost = keys.filter((key) => key.document.isOwn && isLost(key) && !reported.has(key.location.start));
  return lost.map(({ name, location }) => {
    const mode = name === "defaultMode" ? loaded.settings.permissions.defaultMode : undefined;
    const message = `Claude Code ignores ${mode ? `the mode ${code(mode)}` : code(name)} in ${source} settings`;
    const help = `${advice(name, loaded.settings)}; if this file is for another scope, name that with \`--scope\``;
    return at(location, { severity: "warning", message, help });
  });
}

function advice(name: string, settings: Settings): string {
  const source = (["user", "managed"] as const).find((it) => {
    const kept = mergeSettings([{ source: it, settings }]);
    return Object.hasOwn(kept, name) || Object.hasOwn(kept.permissions, name);
  });
  return source ? `set it in ${source} settings` : "pass it with `--settings`";
}

function has(settings: Settings, { name, inPermissions }: WrittenKey): boolean {
  return Object.hasOwn(inPermissions ? settings.permissions : settings, name);
}

function overruled({ source, rules }: Layer, context: CheckContext): Finding[] {
  if (context.heeds(source)) return [];
  const cause = context.keys.find(({ name }) => name === "allowManagedPermissionRulesOnly");
  const own = rules.filter(({ document }) => document.isOwn);
  const guard = own.find(({ effect }) => effect !== "allow");
  const location = (guard ?? own[0])?.location;
  if (!cause || !location) return [];
  const message = `\`allowManagedPermissionRulesOnly\` (${place(cause.location, location)}) makes Claude Code ignore every ${source} rule`;
  return [
    at(location, {
      severity: guard ? "error" : "warning",
      message,
      help: "have the rules added to the managed settings",
    }),
  ];
}
