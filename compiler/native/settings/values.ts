import { getNodeValue, type Node } from "jsonc-parser";
import { EFFECTS } from "../../../runtime/call.js";
import type { Settings, SettingValue } from "../../../runtime/table/format.js";
import { BLOCK_KEYS } from "./schema.js";
import { type Fault, members } from "./shape.js";

const SWITCHES = ["allowManagedPermissionRulesOnly", "disableAllHooks", "allowManagedHooksOnly"];
const SANDBOX_KEYS = ["enabled", "autoAllowBashIfSandboxed", "allowUnsandboxedCommands", "excludedCommands"];

/** In managed settings a restriction with a wrong value is taken to be on. */
const WHEN_WRONG = new Map<string, SettingValue>([
  ...[...BLOCK_KEYS, "allowManagedPermissionRulesOnly", "allowManagedHooksOnly"].map((key) => [key, true] as const),
  ["disableBypassPermissionsMode", "disable"],
  ["disableAutoMode", "disable"],
]);

/** The values that bear on decisions, less the wrong ones. */
export function readValues(tree: Node | undefined, faults: readonly Fault[], isManaged: boolean): Settings {
  const wrong = new Set(faults.map(({ at }) => at));
  const pick = (node: Node | undefined, wanted: (key: string) => boolean) =>
    Object.fromEntries(
      [...members(node)].flatMap(([key, child]) => {
        if (!wanted(key)) return [];
        const value = !wrong.has(child) ? valueOf(child) : isManaged && !isOff(child) ? WHEN_WRONG.get(key) : undefined;
        return value === undefined ? [] : [[key, value] as const];
      }),
    );
  const top = members(tree);
  const permissions = pick(top.get("permissions"), (key) => !EFFECTS.some((effect) => effect === key));
  return {
    permissions: { ...pick(tree, (key) => key === "disableAutoMode"), ...permissions },
    ...pick(tree, (key) => SWITCHES.includes(key)),
    ...(top.has("sandbox") && { sandbox: pick(top.get("sandbox"), (key) => SANDBOX_KEYS.includes(key)) }),
  };
}

function isOff({ value }: Node): boolean {
  return value === null || value === false || value === "false";
}

function valueOf(node: Node): SettingValue | undefined {
  if (node.type === "string" || node.type === "boolean") return node.value as string | boolean;
  const isTexts = node.type === "array" && node.children?.every(({ type }) => type === "string");
  return isTexts ? (getNodeValue(node) as string[]) : undefined;
}
