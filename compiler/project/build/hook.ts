import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { nodeHost } from "../../../runtime/node.js";
import type { Table } from "../../../runtime/table/format.js";
import { isAsGenerated, renderHook } from "../../table/hook-file.js";
import { type HookRegistration, isHookCommand, listAt } from "../../targets/claude/hook/registration.js";
import type { SettingsDocument } from "./settings-document.js";
import type { FileChange } from "./write-files.js";

const PRE_TOOL_USE = ["hooks", "PreToolUse"];

/** Leaves `registration` as the only entry that runs a generated hook, or none. Other hooks keep their place and text. */
export function registerHook(document: SettingsDocument, registration: HookRegistration | undefined): void {
  const entries = entriesOf(document);
  const current = entries.findIndex((entry) => isDeepStrictEqual(entry, registration));
  for (const [at, entry] of [...entries.entries()].reverse()) {
    const hooks = listAt(entry, "hooks");
    const others = hooks.filter((hook) => !isHookCommand(hook));
    if (at === current || others.length === hooks.length) continue;
    if (others.length > 0) document.set([...PRE_TOOL_USE, at, "hooks"], others);
    else document.set([...PRE_TOOL_USE, at], undefined);
  }
  if (registration && current < 0) document.set([...PRE_TOOL_USE, -1], registration);
  if (entries.length === 0 || entriesOf(document).length > 0) return;
  document.set(PRE_TOOL_USE, undefined);
  if (isDeepStrictEqual(document.get(["hooks"]), {})) document.set(["hooks"], undefined);
}

export function hasHook(document: SettingsDocument): boolean {
  return entriesOf(document).some((entry) => listAt(entry, "hooks").some(isHookCommand));
}

function entriesOf(document: SettingsDocument): unknown[] {
  return listAt(document.get(["hooks"]), "PreToolUse");
}

/** Empty if the file is up to date. */
export function writeHook(table: Table, path: string): FileChange[] {
  const text = renderHook(table, readFileSync(join(nodeHost.packageDirectory(), "dist", "hook.cjs"), "utf8"));
  return existsSync(path) && isAsGenerated(readFileSync(path, "utf8"), text) ? [] : [{ path, text }];
}

export function removeHook(path: string): FileChange[] {
  return existsSync(path) ? [{ path, text: undefined }] : [];
}
