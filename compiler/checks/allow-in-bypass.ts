import { plural } from "../text.js";
import { at, type Check } from "./check.js";
import type { CheckContext } from "./context/context.js";
import type { WrittenKey } from "./context/documents.js";

export const allowInBypass: Check = {
  slug: "allow-in-bypass",
  summary: "Allow rules restrict nothing in `bypassPermissions`.",
  run(context) {
    const mode = bypassKey(context);
    const allowed = context.ownRules.filter(({ effect }) => effect === "allow").length;
    if (!mode || (allowed === 0 && !context.keys.some(({ name }) => name === "allowedTools"))) return [];
    const list = allowed > 0 ? `the ${plural(allowed, "allow rule")}` : "`allowedTools`";
    const message = `\`bypassPermissions\` approves whatever no deny or ask rule stops, not just ${list}`;
    const strict = mode.json ? '"defaultMode": "dontAsk"' : "mode dontAsk";
    const help = `to run only what is allowed, with no prompts, write \`${strict}\``;
    return [at(mode.location, { severity: "warning", message, help })];
  },
};

/** Also in a source that Claude Code takes no such mode from: its author still means to run that way. */
function bypassKey({ layers, settings }: CheckContext): WrittenKey | undefined {
  if (settings.permissions.disableBypassPermissionsMode) return undefined;
  const layer = layers.find(({ loaded }) => loaded?.settings.permissions.defaultMode !== undefined);
  if (layer?.loaded?.settings.permissions.defaultMode !== "bypassPermissions") return undefined;
  return layer.keys.findLast(({ name, inPermissions }) => name === "defaultMode" && inPermissions);
}
