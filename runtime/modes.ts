import { isModeName, type Mode, type ModeName, MODES } from "./call.js";
import type { Settings } from "./table/format.js";

/** The mode that the client really runs in when it is asked for `requested`. */
export function effectiveMode(requested: ModeName | undefined, { permissions }: Settings): Mode {
  const mode = requested ?? permissions.defaultMode ?? "default";
  if (mode === "default" || mode === "manual") return "default";
  if (!isModeName(mode)) throw new TypeError(`unknown mode \`${String(mode)}\`: use one of ${MODES.join(", ")}`);
  if (mode === "bypassPermissions" && permissions.disableBypassPermissionsMode === "disable") return "default";
  return mode === "auto" && permissions.disableAutoMode === "disable" ? "default" : mode;
}
