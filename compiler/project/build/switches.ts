// Finds the settings that turn the hook off in the other targets, as `disableAllHooks` does in Claude Code.
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { isRecord } from "../../../runtime/call.js";
import type { SystemHost } from "../../../runtime/host.js";
import { readText } from "../../host.js";
import type { ExportScope, HookSwitch, Target } from "../../targets/target.js";
import { type Document, openDocument } from "./documents.js";

/** A switch that a file has set. */
export interface SwitchOff {
  /** The target's. */
  readonly title: string;
  /** Absolute. */
  readonly file: string;
  readonly hookSwitch: HookSwitch;
  /** Such as `features.hooks = false`. */
  readonly text: string;
}

/** Of `scopes`, a later one overrides what an earlier one sets a key to. Lists add up. */
export function findSwitches(
  { title, exporter }: Target,
  scopes: readonly ExportScope[],
  root: string,
  host: SystemHost,
): SwitchOff[] {
  if (!exporter) return [];
  return (exporter.switches ?? []).flatMap((hookSwitch) => {
    const { files, path, isOff } = hookSwitch;
    const settings = scopes.flatMap((scope, rank) =>
      (files[scope] ?? []).flatMap((name) => {
        const file = join(exporter.folder(scope, root, host), name);
        const value = path.reduce((it, key) => (isRecord(it) ? it[key] : undefined), contentOf(file, host));
        return value === undefined ? [] : { rank, file, value };
      }),
    );
    return settings.flatMap(({ rank, file, value }) => {
      const isOverridden = !Array.isArray(value) && settings.some((it) => it.rank > rank);
      const found = isOverridden ? [] : [value].flat().filter(isOff);
      const verb = Array.isArray(value) ? "has" : "=";
      return found.map((it) => ({ title, file, hookSwitch, text: `${path.join(".")} ${verb} ${JSON.stringify(it)}` }));
    });
  });
}

/** Removes the key, or from a list, the items that turn the hook off. */
export function removeSwitch(document: Document, { path, isOff }: HookSwitch): void {
  const value = document.get([...path]);
  if (!Array.isArray(value)) return isOff(value) ? document.set([...path], undefined) : undefined;
  for (const [at, item] of [...value.entries()].reverse()) if (isOff(item)) document.set([...path, at], undefined);
}

/** JSON is read leniently, so that a repeated key hides no switch. No target starts with a broken TOML file. */
function contentOf(file: string, host: SystemHost): unknown {
  if (!host.exists(file)) return undefined;
  const text = readText(file, host);
  if (!file.endsWith(".toml")) return parse(text.trim());
  try {
    return openDocument(file, text).get([]);
  } catch {
    return undefined;
  }
}
