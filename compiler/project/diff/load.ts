import { getNodeValue } from "jsonc-parser";
import type { Scope } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import type { Settings } from "../../../runtime/targets/claude/settings.js";
import { describeInvariant } from "../../analysis/describe.js";
import { type NamedSettings, settingsOf } from "../../analysis/diff/settings.js";
import { Rulebook } from "../../analysis/rulebook.js";
import { type Compiled, compilePolicy, isCompiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { filesFrom, type PolicyFile } from "../../policy/load.js";
import type { SourceText } from "../../source-text.js";
import { isHookRegistration } from "../../targets/claude/hook/registration.js";
import type { SettingsFile } from "../../targets/claude/settings/file.js";
import { dottedKeysOf } from "../../targets/claude/settings/keys.js";
import { existingDirectories, loadSettings } from "../../targets/claude/settings/load.js";
import { mergeSettings } from "../../targets/claude/settings/merge.js";
import type { SettingsReader } from "../../targets/claude/settings/reader.js";
import { members } from "../../targets/claude/settings/shape.js";
import { asBuilt } from "./as-built.js";
import type { SideFile } from "./side-file.js";
import type { Keys } from "./widening.js";

export interface Side {
  readonly name: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly sources: readonly SourceText[];
  /** None for a policy with an error, and two for a revision whose table and policy disagree. */
  readonly meanings: readonly { readonly book: Rulebook; readonly settings: NamedSettings }[];
  /** Part of what it meant is not known, so it is equivalent to nothing. */
  readonly isUncertain?: true;
  /** A policy's `never` statements, a pattern each. */
  readonly invariants?: readonly string[];
  /** The files with a deny, an ask or a `never` that a policy uses. Absent for a settings file. */
  readonly uses?: readonly string[];
  readonly keys: Keys;
  /** Why it is uncertain, or what Claude Code makes of a settings file that it cannot use. */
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

function loadPolicy(file: SideFile, scope: Scope): Side {
  const { name, path, host, source, params } = file;
  const compiled = compilePolicy(source.text, { path, scope, host, params });
  const side = { name, diagnostics: compiled.diagnostics, sources: compiled.files.map((file) => file.source) };
  if (!isCompiled(compiled)) return { ...side, meanings: [], keys: new Map() };
  const {
    books,
    unknownFile,
    proved = [],
  } = asBuilt(file, compiled, (table) => ({
    ...table,
    settings: asLoaded(table.settings, scope),
  }));
  return {
    ...side,
    invariants: [...new Set([...compiled.policy.invariants.map(describeInvariant), ...proved])],
    uses: baselinesOf(compiled),
    keys: new Map(Object.entries(books[0]?.table.settings.keys ?? {})),
    meanings: books.map((book) => ({ book, settings: settingsOf(book.table, {}) })),
    ...(unknownFile !== undefined && {
      isUncertain: true,
      warning: `This revision has no usable table, so what ${unknownFile} said then is not known; commit the table that \`permc build\` writes`,
    }),
  };
}

function baselinesOf({ files, policy }: Compiled): string[] {
  const guards = [...policy.rules.filter(({ effect }) => effect !== "allow"), ...policy.invariants];
  const guarding = new Set(guards.map(({ statement }) => statement.file));
  const isBaseline = (used: PolicyFile) => [...filesFrom(used)].some(({ file }) => guarding.has(file));
  return files
    .slice(0, -1)
    .filter(isBaseline)
    .map(({ name }) => name)
    .reverse();
}

/** Less what Claude Code would not heed in this scope. */
function asLoaded(written: Settings, source: Scope): Settings {
  const settings = mergeSettings([{ source, settings: written }]);
  const { additionalDirectories: directories = [] } = settings.permissions;
  const additionalDirectories = existingDirectories(directories, machineWith(undefined, source), nodeHost);
  return { ...settings, permissions: { ...settings.permissions, additionalDirectories } };
}

function loadSettingsFile({ name, source }: SideFile, scope: Scope, isAgainstPolicy: boolean): Side {
  const settingSources = scope === "managed" ? [] : [scope];
  const loaded = loadSettings({ ...machineWith(source.text, scope), settingSources }, nodeHost);
  const [file] = loaded.files;
  const table = { ...loaded.table, rules: loaded.table.rules.map((rule) => ({ ...rule, file: name })) };
  const others = file && !file.voided ? otherSettings(file, table.settings, isAgainstPolicy) : {};
  const consequence = file?.fatal ? "does not start with" : "ignores all of";
  return {
    name,
    diagnostics: loaded.diagnostics.map((diagnostic) => ({ ...diagnostic, file: name })),
    sources: [source],
    keys: dottedKeysOf(file?.tree && !file.voided ? structuredClone(getNodeValue(file.tree)) : {}),
    meanings: [{ book: new Rulebook(table), settings: settingsOf(table, others) }],
    ...(file?.voided && {
      warning: `Claude Code ${consequence} this file, so none of its rules count, not even deny rules`,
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
  const { disableAllHooks, allowManagedHooksOnly } = settings;
  const hooks = { "hooks.PreToolUse": before, "hooks.PermissionRequest": hooksFor("PermissionRequest") };
  return { disableAllHooks, allowManagedHooksOnly, ...hooks };
}
