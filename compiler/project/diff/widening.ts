/* Which differences let more through, for `--fail-on widened`. One whose direction is not known counts as one that does. */
import { isDeepStrictEqual } from "node:util";
import type { ChangeKind, Doubt } from "../../analysis/diff/change.js";
import type { SettingChange } from "../../analysis/diff/settings.js";
import { isSandboxKey, widens } from "../../targets/claude/settings/keys.js";

/** Keys outside `permissions`, by dotted path. */
export type Keys = ReadonlyMap<string, unknown>;

export const LOOSER: readonly ChangeKind[] = ["newly-allowed", "no-longer-denied", "no-longer-asked"];

/** Adding a deny or ask rule, or removing an allow rule, lets nothing through, whatever it matches. */
export function mayWiden({ edit, rule }: Doubt): boolean {
  return (edit === "added") === (rule.effect === "allow");
}

/** The modes that approve no more than each of these does. */
const NARROWER_MODES = new Map<unknown, readonly unknown[]>([
  ["default", ["plan", "dontAsk"]],
  ["acceptEdits", ["default", "plan", "dontAsk"]],
  ["auto", ["acceptEdits", "default", "plan", "dontAsk"]],
  ["bypassPermissions", ["auto", "acceptEdits", "default", "plan", "dontAsk"]],
]);

const DECIDES_NOTHING = /^(?:hook log|model|language|outputStyle|includeCoAuthoredBy|attribution(?:\..*)?)$/;

export function widensSetting({ name, before, after }: SettingChange, keys: readonly [Keys, Keys]): boolean {
  if (name === "mode") return !NARROWER_MODES.get(before)?.includes(after);
  if (name === "hook") return before !== undefined && before !== "observe";
  if (name === "directories" || name === "runners") return name === "runners" || gained(before, after).length > 0;
  if (name === "targets") return gained(after, before).length > 0;
  if (name === "Cd rules") {
    const isAllow = (rule: unknown) => String(rule).startsWith("allow");
    return gained(before, after).some(isAllow) || !gained(after, before).every(isAllow);
  }
  const [had, has] = keys.map((side) => side.get("sandbox.enabled") === true);
  // What a new sandbox lets out was never held in. But it may approve the commands that run in it.
  if (isSandboxKey(name) && has && !had)
    return name === "sandbox.enabled" && keys[1].get("sandbox.autoAllowBashIfSandboxed") === true;
  return widens(name, before, after) ?? !DECIDES_NOTHING.test(name);
}

export function diffKeys(names: Iterable<string>, [from, to]: readonly [Keys, Keys]): SettingChange[] {
  return [...names].flatMap((name) => {
    const [before, after] = [from.get(name), to.get(name)];
    const isSame = widens(name, before, after) === false && widens(name, after, before) === false;
    return isSame || isDeepStrictEqual(before, after) ? [] : [{ name, before, after }];
  });
}

function gained(before: unknown, after: unknown): unknown[] {
  const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);
  return itemsOf(after).filter((item) => !itemsOf(before).includes(item));
}
