/* Which of a repository's generated hooks can be relied on. A hook's file is read as text, and never run. */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { getNodeValue } from "jsonc-parser";
import type { Table } from "../../../runtime/table/format.js";
import { describeCause } from "../../file-error.js";
import { hookVariablesIn } from "../../policy/hook-variables.js";
import { isAsGenerated, renderHook, tableInHook } from "../../table/hook-file.js";
import { hookFileName, hookRegistration, isHookCommand, listAt } from "../../targets/claude/hook/registration.js";
import { members } from "../../targets/claude/settings/shape.js";
import type { SourceFile } from "../../targets/claude/settings/sources.js";
import type { Repository } from "./repository.js";

export interface Hook {
  readonly scope: "project" | "local";
  readonly file: string;
  /** The table in the file, if the file is genuine. */
  readonly table?: Table | undefined;
  /** Why it enforces nothing. Absent for a hook that does. */
  readonly fault?: { readonly code: "hook-disabled" | "hook-untrusted"; readonly cause: string } | undefined;
}

/** The hooks that the settings files register. `program` is the genuine one, from this package. */
export function readHooks(repository: Repository, program: string): Hook[] {
  return repository.files.flatMap((settings) => {
    const entries = listAt(jsonOf(settings, "hooks"), "PreToolUse");
    const registrations = entries.filter((entry) => listAt(entry, "hooks").some(isHookCommand));
    if (settings.voided || registrations.length === 0) return [];
    const scope = settings.source === "local" ? "local" : "project";
    const hook: Hook = { scope, file: `.claude/${hookFileName(scope)}` };
    const { table, cause = registrationFault(registrations, hook, repository) } = readTable(hook, repository, program);
    if (cause !== undefined) return { ...hook, table, fault: { code: "hook-untrusted", cause } };
    const switchedOff = switchAgainst(repository) ?? (table?.hook?.observe && "it only observes");
    return { ...hook, table, fault: switchedOff ? { code: "hook-disabled", cause: switchedOff } : undefined };
  });
}

/** A genuine file is exactly what permc would write for the table in it. */
export function readTable({ file }: Pick<Hook, "file">, repository: Repository, program: string) {
  try {
    const text = repository.read(file);
    if (text === undefined) return { cause: "the file is missing, which blocks every call" };
    const table = tableInHook(text);
    if (table.hook && isAsGenerated(text, renderHook(table, program))) return { table };
    return { cause: "its program has been changed, or another version of permc wrote it; run permc build" };
  } catch (cause) {
    return { cause: describeCause(cause).replaceAll("`", "") };
  }
}

/** A narrower matcher, a time limit or another command line would let calls pass a genuine file. */
function registrationFault(entries: readonly unknown[], { scope, file }: Hook, repository: Repository) {
  const genuine = hookRegistration(scope, join(repository.root, file));
  const isGenuine = (entry: unknown) =>
    listAt(entry, "hooks").some((hook) => isDeepStrictEqual({ ...(entry as object), hooks: [hook] }, genuine));
  if (!entries.some(isGenuine)) return "its entry in the settings file has been changed; run permc build";
  for (const settings of repository.files.filter(({ voided }) => !voided)) {
    const [variable] = hookVariablesIn(jsonOf(settings, "env"));
    if (variable) return `${settings.file} sets env.${variable}, which can replace its program`;
  }
  return undefined;
}

function switchAgainst({ table, files }: Repository): string | undefined {
  const file = files.find(({ settings, voided }) => settings.disableAllHooks && !voided)?.file;
  return table.settings.disableAllHooks ? `${file} sets disableAllHooks` : undefined;
}

function jsonOf({ tree }: SourceFile, key: string): unknown {
  const node = members(tree).get(key);
  // The parser's objects have no prototype, which a strict comparison would notice.
  return node && structuredClone(getNodeValue(node));
}
