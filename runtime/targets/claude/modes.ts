import { isModeName, type ModeName } from "../../call.js";
import { type Mode, MODES } from "../../core/index.js";
import type { Settings } from "./settings.js";

/** The mode that Claude Code really runs in when it is asked for `requested`. */
export function effectiveMode(requested: ModeName | undefined, { permissions }: Settings): Mode {
  const mode = requested ?? permissions.defaultMode ?? "default";
  if (mode === "default" || mode === "manual") return "default";
  if (!isModeName(mode)) throw new TypeError(`unknown mode \`${String(mode)}\`: use one of ${MODES.join(", ")}`);
  if (mode === "bypassPermissions" && permissions.disableBypassPermissionsMode === "disable") return "default";
  return mode === "auto" && permissions.disableAutoMode === "disable" ? "default" : mode;
}

/** A subagent inherits these modes, whatever its definition says. */
const BINDING: ReadonlySet<Mode> = new Set(["bypassPermissions", "acceptEdits", "auto"]);

/** The mode of a subagent whose definition has `own` as its `permissionMode`. Pass a table's `settings`, if any. */
export function subagentMode(parent: ModeName, own?: ModeName, settings: Settings = { permissions: {} }): Mode {
  const inherited = effectiveMode(parent, settings);
  if (own === undefined || BINDING.has(inherited)) return inherited;
  const mode = effectiveMode(own, settings);
  const isDisabled = mode !== own && own !== "manual";
  return isDisabled ? inherited : mode;
}
