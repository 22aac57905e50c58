import { parseTree } from "jsonc-parser";
import type { ModeStatement, SetStatement, Value } from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import type { Settings, SettingValue } from "../../runtime/table/format.js";
import type { Location } from "../diagnostics/diagnostic.js";
import { PERMISSION_SWITCHES, settingsShape } from "../native/settings/schema.js";
import type { Located } from "../policy.js";
import { resolveMode } from "./modes.js";
import { problems } from "./problems.js";
import type { Surroundings } from "./surroundings.js";

const MANAGED_ONLY = "allowManagedPermissionRulesOnly";
export const BOOLEAN_KEYS = [MANAGED_ONLY, ...PERMISSION_SWITCHES];

const KEYS_BY_DISABLED_MODE = new Map([
  ["bypassPermissions", "disableBypassPermissionsMode"],
  ["auto", "disableAutoMode"],
]);

const STATEMENTS_BY_KEY = new Map([
  ["allow", "allow native '…'"],
  ["ask", "ask native '…'"],
  ["deny", "deny native '…'"],
  ["defaultMode", "mode NAME"],
  ["additionalDirectories", 'directory "…"'],
  ...[...KEYS_BY_DISABLED_MODE].map(([mode, key]): [string, string] => [key, `disable ${mode}`]),
]);

/** Gathers the statements that become keys of the settings file. */
export class SettingsBuilder {
  private readonly values = new Map<string, Located<SettingValue>>();
  private readonly directories = new Set<string>();

  mode(statement: ModeStatement, around: Surroundings): void {
    const location = around.file.source.locate(statement);
    const mode = resolveMode(statement.mode, around);
    if (!around.isEntry) return around.reporter.report(problems.entryOnly("mode"), location);
    if (mode === "auto" && (around.scope === "project" || around.scope === "local")) {
      around.reporter.report(problems.autoOutOfScope(around.scope), location);
    }
    if (mode) this.assign("defaultMode", mode, location, around);
  }

  disable({ mode }: ModeStatement, around: Surroundings): void {
    const key = KEYS_BY_DISABLED_MODE.get(mode.text);
    const location = around.file.source.locate(mode);
    if (key) this.assign(key, "disable", location, around);
    else
      around.reporter.report(
        problems.cannotDisable(mode.text, suggest(mode.text, [...KEYS_BY_DISABLED_MODE.keys()])),
        location,
      );
  }

  directory(value: Value, { budget, expander, file, isEntry, reporter }: Surroundings): void {
    if (!isEntry) return reporter.report(problems.entryOnly("directory"), file.source.locate(value));
    for (const { value: directory, location } of expander.expand(value, file)) {
      if (directory.trim() === "") reporter.report(problems.emptyPattern("directory"), location);
      budget.spendRule(directory, location);
      this.directories.add(directory);
    }
  }

  set({ key, value }: SetStatement, around: Surroundings): void {
    const { budget, file, reporter } = around;
    const statement = STATEMENTS_BY_KEY.get(key.text);
    if (statement) return reporter.report(problems.reservedSetting(key.text, statement), file.source.locate(key));
    if (!this.values.has(key.text)) budget.spend("keys", 1, file.source.locate(key));
    const resolved = resolveValue(value, around);
    const remedy = remedyFor(key.text, resolved);
    if (remedy) reporter.report(problems.wrongType(key.text, remedy), file.source.locate(value));
    else this.assign(key.text, resolved, file.source.locate(key), around);
  }

  build(): Settings {
    const entries = [...this.values]
      .filter(([key]) => key !== MANAGED_ONLY)
      .map(([key, { value }]) => [key, value] as const);
    const directories = this.directories.size > 0 && { additionalDirectories: [...this.directories] };
    const managedOnly = this.values.get(MANAGED_ONLY);
    return {
      permissions: { ...Object.fromEntries(entries), ...directories },
      ...(managedOnly && { [MANAGED_ONLY]: managedOnly.value === true }),
    };
  }

  private assign(key: string, value: SettingValue, location: Location, { reporter }: Surroundings): void {
    const first = this.values.get(key);
    if (!first) this.values.set(key, { value, location });
    else if (JSON.stringify(first.value) !== JSON.stringify(value)) {
      reporter.report(problems.conflictingSetting(key === "defaultMode" ? "mode" : key, first.location), location);
    }
  }
}

function resolveValue(value: SetStatement["value"], { budget, expander, file }: Surroundings): SettingValue {
  if (value.kind === "boolean") return value.value;
  const texts = expander.expand(value, file).map((it) => it.value);
  for (const text of texts) budget.spendRule(text, file.source.locate(value));
  return (value.kind === "string" && texts.length === 1 ? texts[0] : undefined) ?? texts;
}

/** A value of the wrong type makes the client ignore the whole file, so the settings' own schema judges it. */
function remedyFor(key: string, value: SettingValue): string | undefined {
  if (key === "blockReadsExemptPaths" && !Array.isArray(value)) return "make it a list";
  const tree = parseTree(JSON.stringify(key === MANAGED_ONLY ? { [key]: value } : { permissions: { [key]: value } }));
  return tree && settingsShape()(tree, "")[0]?.help;
}
