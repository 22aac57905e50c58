import { getNodeValue } from "jsonc-parser";
import type { Scope, Settings } from "../../../runtime/table/format.js";
import { describeSelector } from "../../analysis/describe.js";
import { type NamedSettings, settingsOf } from "../../analysis/diff/settings.js";
import { Rulebook } from "../../analysis/rulebook.js";
import { compilePolicy, isCompiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { isHookRegistration } from "../../hook/registration.js";
import { loadSettings } from "../../native/load-settings.js";
import { existingDirectories } from "../../native/settings/directories.js";
import type { SettingsFile } from "../../native/settings/file.js";
import { mergeSettings } from "../../native/settings/merge.js";
import type { SettingsReader } from "../../native/settings/reader.js";
import { members } from "../../native/settings/shape.js";
import type { SourceText } from "../../source-text.js";
import type { SideFile } from "./sides.js";

export interface Side {
  readonly name: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly sources: readonly SourceText[];
  /** Absent for a policy with an error. */
  readonly meaning?: { readonly book: Rulebook; readonly settings: NamedSettings };
  /** A policy's `never` statements, a pattern each. */
  readonly invariants?: readonly string[];
  /** What the client makes of a settings file that it cannot use. */
  readonly warning?: string;
}

/** A machine on which every directory exists, and on which the side is the only settings file. */
function machineWith(text: string | undefined, scope: Scope) {
  const reader: SettingsReader = {
    readFile: (path) => (path.endsWith("managed-settings.json") === (scope === "managed") ? text : undefined),
    readDirectory: () => [],
  };
  return { cwd: "/project", home: "/home", platform: "linux", reader };
}

export function loadSide(file: SideFile, scope: Scope, other: SideFile): Side {
  return file.isPolicy ? loadPolicy(file, scope) : loadSettingsFile(file, scope, other.isPolicy);
}

function loadPolicy({ name, path, host, source }: SideFile, scope: Scope): Side {
  const compiled = compilePolicy(source.text, { path, scope, host });
  const side = { name, diagnostics: compiled.diagnostics, sources: compiled.files.map((file) => file.source) };
  if (!isCompiled(compiled)) return side;
  const table = { ...compiled.table, settings: asLoaded(compiled.table.settings, scope) };
  const invariants = compiled.policy.invariants.map(
    (it) => `never allow ${describeSelector(it)}${it.mode ? ` in ${it.mode}` : ""}`,
  );
  return {
    ...side,
    invariants,
    meaning: { book: Rulebook.of({ ...compiled, table }), settings: settingsOf(table, {}) },
  };
}

/** Less what the client would not heed in this scope. */
function asLoaded(written: Settings, source: Scope): Settings {
  const settings = mergeSettings([{ source, settings: written }]);
  const { additionalDirectories: directories = [] } = settings.permissions;
  const additionalDirectories = existingDirectories(directories, machineWith(undefined, source));
  return { ...settings, permissions: { ...settings.permissions, additionalDirectories } };
}

function loadSettingsFile({ name, source }: SideFile, scope: Scope, isAgainstPolicy: boolean): Side {
  const settingSources = scope === "managed" ? [] : [scope];
  const loaded = loadSettings({ ...machineWith(source.text, scope), settingSources });
  const [file] = loaded.files;
  const table = { ...loaded.table, rules: loaded.table.rules.map((rule) => ({ ...rule, file: name })) };
  const others = file && !file.voided ? otherSettings(file, table.settings, isAgainstPolicy) : {};
  const consequence = file?.fatal ? "does not start with" : "ignores all of";
  return {
    name,
    diagnostics: loaded.diagnostics.map((diagnostic) => ({ ...diagnostic, file: name })),
    sources: [source],
    meaning: { book: new Rulebook(table), settings: settingsOf(table, others) },
    ...(file?.voided && {
      warning: `The client ${consequence} this file, so none of its rules count, not even deny rules`,
    }),
  };
}

/** A build leaves these keys as they are, so a policy differs from none of them but a generated hook. */
function otherSettings({ tree }: SettingsFile, settings: Settings, isAgainstPolicy: boolean): Record<string, unknown> {
  const hooksFor = (event: string): unknown => {
    const node = members(members(tree).get("hooks")).get(event);
    return node && getNodeValue(node);
  };
  const before = hooksFor("PreToolUse");
  if (isAgainstPolicy) {
    const isRegistered = Array.isArray(before) && before.some(isHookRegistration);
    return isRegistered ? { hook: "registered, with rules that this file does not show" } : {};
  }
  const { sandbox, disableAllHooks, allowManagedHooksOnly } = settings;
  const hooks = { "hooks.PreToolUse": before, "hooks.PermissionRequest": hooksFor("PermissionRequest") };
  return { sandbox, disableAllHooks, allowManagedHooksOnly, ...hooks };
}
