import { dirname } from "node:path";
import { isRecord } from "../../../../runtime/call.js";
import type { Table } from "../../../../runtime/table/format.js";
import type { HookSite } from "../../../../runtime/targets/adapter.js";
import type { Answer } from "../../../../runtime/targets/answer.js";
import { readNativeRules } from "../../../../runtime/targets/claude/rules/table-rules.js";
import { readerOf, type SettingsReader } from "../settings/reader.js";
import { BLOCK_KEYS } from "../settings/schema.js";
import { readSources } from "../settings/sources.js";

/**
 * Whether any settings file stands against an approval. Claude Code trusts a hook's allow where it cannot read a line
 * itself, so their deny and ask rules get the same deep reading as the policy's own.
 */
export function isVetoed(
  table: Table,
  { directory, start, host }: HookSite,
  answerUnder: (restricted: Table) => Answer | undefined,
): boolean {
  const files = readSources(
    { cwd: start, asCli: true, reader: withoutOwnRules(table, directory, readerOf(host)) },
    host,
  );
  if (files.some(({ voided, tree }) => voided && !tree)) return true;
  const isManagedOnly = files.some(
    ({ source, settings }) => source === "managed" && settings.allowManagedPermissionRulesOnly,
  );
  if (isManagedOnly && table.scope !== "managed") return true;
  const blocks = BLOCK_KEYS.filter((key) => files.some(({ settings }) => settings.permissions[key] === true));
  const rules = files.flatMap(({ rules, base }, list) =>
    rules.flatMap(({ location: _location, ...rule }) => (rule.effect === "allow" ? [] : [{ ...rule, list, base }])),
  );
  if (rules.length + blocks.length === 0) return false;
  const permissions = { ...table.settings.permissions, ...Object.fromEntries(blocks.map((key) => [key, true])) };
  const others = readNativeRules(rules).map((rule) => ({ ...rule, vetoOnly: true as const }));
  const hook = table.hook && { ...table.hook, rules: [...table.hook.rules, ...others] };
  return answerUnder({ ...table, settings: { ...table.settings, permissions }, hook })?.decision !== "allow";
}

const NOTHING = JSON.stringify({ permissions: { deny: [], ask: [] } });

/** Most of what the files hold is what the build wrote, which is slow to compile again and already in the table. */
function withoutOwnRules({ rules }: Table, hookDirectory: string, reader: SettingsReader): SettingsReader {
  const own = new Set(rules.map(({ effect, native }) => effect + native));
  const slim = (text: string, isBeside: boolean): string | undefined => {
    const { permissions, allowManagedPermissionRulesOnly } = JSON.parse(text) as Record<string, unknown>;
    const given = isRecord(permissions) ? permissions : {};
    const others = (effect: string, list = given[effect] ?? []) =>
      isBeside && Array.isArray(list) ? list.filter((native) => !own.has(effect + String(native))) : list;
    const blocks = Object.fromEntries(BLOCK_KEYS.map((key) => [key, given[key]]));
    const kept = JSON.stringify({
      permissions: { deny: others("deny"), ask: others("ask"), ...blocks },
      allowManagedPermissionRulesOnly,
    });
    return kept === NOTHING ? undefined : kept;
  };
  return {
    ...reader,
    readFile(path) {
      const text = reader.readFile(path);
      try {
        return text && slim(text, dirname(path) === hookDirectory);
      } catch {
        // The settings reader recovers the rules of a file that is not JSON.
        return text;
      }
    },
  };
}
