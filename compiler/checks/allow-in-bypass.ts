import { plural } from "../text.js";
import { at, type Check } from "./check.js";

export const allowInBypass: Check = {
  slug: "allow-in-bypass",
  summary: "Allow rules restrict nothing in `bypassPermissions`.",
  run({ settings: { permissions }, keys, ownRules }) {
    if (permissions.defaultMode !== "bypassPermissions" || permissions.disableBypassPermissionsMode) return [];
    const mode = keys.find(
      ({ name, inPermissions, document }) => name === "defaultMode" && inPermissions && !document.voided,
    );
    const allowed = ownRules.filter(({ effect }) => effect === "allow").length;
    const listsTools = keys.some(({ name }) => name === "allowedTools");
    if (!mode || (allowed === 0 && !listsTools)) return [];
    const list = allowed > 0 ? `the ${plural(allowed, "allow rule")}` : "`allowedTools`";
    const message = `\`bypassPermissions\` approves whatever no deny or ask rule stops, not just ${list}`;
    const strict = mode.json ? '"defaultMode": "dontAsk"' : "mode dontAsk";
    return [
      at(mode.location, {
        severity: "warning",
        message,
        help: `to run only what is allowed, with no prompts, write \`${strict}\``,
      }),
    ];
  },
};
