import type { ModeName } from "../call.js";
import type { Table } from "../table/format.js";

/** The SDK's warning, in the SDK's cases: a mode asked for outright, and `allowedTools`, but no settings file. */
export function warnIfShadowed({ rules }: Table, mode: ModeName | undefined): void {
  const bare = rules.filter(
    ({ source, effect, native }) => source === "cli" && effect === "allow" && !native.includes("("),
  );
  if (mode !== "bypassPermissions" && bare.length === 0) return;
  const cause =
    mode === "bypassPermissions"
      ? "bypassPermissions approves calls"
      : `\`allowedTools\` approves every call of ${bare.map(({ native }) => native).join(", ")}`;
  process.emitWarning(`${cause} before \`canUseTool\` is asked: use a hook to see every call`, {
    code: "CLAUDE_SDK_CAN_USE_TOOL_SHADOWED",
  });
}
