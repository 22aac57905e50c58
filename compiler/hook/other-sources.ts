import { dirname } from "node:path";
import { type Call, type CallOptions, isRecord } from "../../runtime/call.js";
import type { EngineOptions } from "../../runtime/engine.js";
import type { Table } from "../../runtime/table/format.js";
import { nodeReader, type SettingsReader } from "../native/settings/reader.js";
import { BLOCK_KEYS } from "../native/settings/schema.js";
import { readSources } from "../native/settings/sources.js";
import { buildTable } from "../table/build.js";
import { oneShotEngine } from "./one-shot-matcher.js";
import { buildProgram, nativeEntries } from "./program.js";

/**
 * Whether any settings file stands against an approval. The client trusts a hook's allow where it cannot read a line
 * itself, so their deny and ask rules get the same deep reading as the policy's own.
 */
export function isVetoed(
  table: Table,
  hookDirectory: string,
  places: EngineOptions,
  call: Call,
  options: CallOptions,
): boolean {
  const files = readSources({ cwd: places.cwd, reader: withoutOwnRules(table, hookDirectory) });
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
  const settings = { ...table.settings, permissions };
  if (
    blocks.length > 0 &&
    oneShotEngine({ ...table, settings }, places).hookAnswer(call, options)?.decision !== "allow"
  )
    return true;
  const hook = buildProgram(rules.flatMap(nativeEntries), { runners: table.hook?.runners ?? [] });
  const answer = oneShotEngine({ ...buildTable(rules, settings), hook }, places).hookAnswer(call, options);
  return answer !== undefined && answer.decision !== "allow";
}

/** Most of what the files hold is what the build wrote, which is slow to compile again and already in the table. */
function withoutOwnRules({ rules }: Table, hookDirectory: string): SettingsReader {
  const own = new Set(rules.map(({ effect, native }) => effect + native));
  const slim = (text: string, isBeside: boolean): string => {
    const { permissions, allowManagedPermissionRulesOnly } = JSON.parse(text) as Record<string, unknown>;
    if (!isRecord(permissions)) return JSON.stringify({ allowManagedPermissionRulesOnly });
    const others = (effect: string, list = permissions[effect]) =>
      isBeside && Array.isArray(list) ? list.filter((native) => !own.has(effect + String(native))) : list;
    const kept = { ...permissions, allow: undefined, deny: others("deny"), ask: others("ask") };
    return JSON.stringify({ permissions: kept, allowManagedPermissionRulesOnly });
  };
  return {
    ...nodeReader,
    readFile(path) {
      const text = nodeReader.readFile(path);
      try {
        return text && slim(text, dirname(path) === hookDirectory);
      } catch {
        // The settings reader recovers the rules of a file that is not JSON.
        return text;
      }
    },
  };
}
