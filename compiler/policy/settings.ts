import type { ModeStatement, SetStatement, Value } from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import { type Settings, type SettingValue, withKeys } from "../../runtime/targets/claude/settings.js";
import { groupBy } from "../collections.js";
import type { Location, Problem } from "../diagnostics/diagnostic.js";
import type { ResolveContext } from "./context.js";
import { HOOK_VARIABLE } from "./hook-variables.js";
import { resolveMode } from "./modes.js";
import type { Located } from "./policy.js";
import { problems } from "./problems.js";

const MANAGED_ONLY = "allowManagedPermissionRulesOnly";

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
  /** The keys outside `permissions`, by dotted path. */
  private readonly keys = new Map<string, Located<SettingValue>>();
  private readonly directories = new Set<string>();

  mode(statement: ModeStatement, context: ResolveContext): void {
    const location = context.file.source.locate(statement);
    const mode = resolveMode(statement.mode, context);
    if (!context.isEntry) return context.reporter.report(problems.entryOnly("mode"), location);
    if (mode === "auto" && (context.scope === "project" || context.scope === "local")) {
      context.reporter.report(problems.autoOutOfScope(context.scope), location);
    }
    if (mode) this.assign("defaultMode", mode, location, context);
  }

  disable({ mode }: ModeStatement, context: ResolveContext): void {
    const key = KEYS_BY_DISABLED_MODE.get(mode.text);
    const location = context.file.source.locate(mode);
    if (key) this.assign(key, "disable", location, context);
    else
      context.reporter.report(
        problems.cannotDisable(mode.text, suggest(mode.text, [...KEYS_BY_DISABLED_MODE.keys()])),
        location,
      );
  }

  directory(value: Value, { budget, expander, file, isEntry, reporter }: ResolveContext): void {
    if (!isEntry) return reporter.report(problems.entryOnly("directory"), file.source.locate(value));
    for (const { value: directory, location } of expander.expand(value, file, "directory")) {
      if (directory.trim() === "") reporter.report(problems.emptyPattern("directory"), location);
      budget.spendRule(directory, location);
      this.directories.add(directory);
    }
  }

  set({ key, value }: SetStatement, context: ResolveContext): void {
    const { budget, file, reporter, schema } = context;
    const location = file.source.locate(key);
    const name = key.text.replace(/^permissions\./, "");
    const refusal = refuse(key.text, name, context);
    if (refusal) return reporter.report(refusal, location);
    if (!this.values.has(name) && !this.keys.has(name)) budget.spend("keys", 1, location);
    const resolved = resolveValue(value, context);
    const isOutside = name === key.text && name !== MANAGED_ONLY && (name.includes(".") || schema.isTopLevel(name));
    if (isOutside) return this.assign(name, resolved, location, context, this.keys);
    const remedy = schema.check(
      name === MANAGED_ONLY ? { [name as string]: resolved } : { permissions: { [name]: resolved } },
    );
    if (remedy) reporter.report(problems.wrongType(key.text, remedy), file.source.locate(value));
    else this.assign(name, resolved, location, context);
  }

  build(context: Pick<ResolveContext, "reporter" | "schema">): Settings {
    const entries = [...this.values]
      .filter(([key]) => key !== MANAGED_ONLY)
      .map(([key, { value }]) => [key, value] as const);
    const directories = this.directories.size > 0 && { additionalDirectories: [...this.directories] };
    const managedOnly = this.values.get(MANAGED_ONLY);
    return {
      permissions: { ...Object.fromEntries(entries), ...directories },
      ...(managedOnly && { [MANAGED_ONLY]: managedOnly.value === true }),
      ...(this.keys.size > 0 && this.buildKeys(context)),
    };
  }

  /** The keys of one object are checked together, since one may require another. */
  private buildKeys({ reporter, schema }: Pick<ResolveContext, "reporter" | "schema">): Partial<Settings> {
    const valuesOf = (keys: [string, Located<SettingValue>][]) =>
      Object.fromEntries(keys.map(([key, { value }]) => [key, value]));
    const check = (keys: [string, Located<SettingValue>][]) => schema.check(withKeys({}, valuesOf(keys)));
    for (const group of groupBy([...this.keys], ([key]) => key.split(".")[0]).values()) {
      const remedy = check(group);
      const culprit = group.find((entry) => check([entry]) === remedy) ?? group[0];
      if (remedy && culprit) reporter.report(problems.wrongType(culprit[0], remedy), culprit[1].location);
    }
    const keys = valuesOf([...this.keys]);
    const { sandbox, allowManagedHooksOnly } = withKeys<Partial<Settings>>({}, keys);
    return { keys, ...(sandbox && { sandbox }), ...(allowManagedHooksOnly && { allowManagedHooksOnly }) };
  }

  private assign(
    key: string,
    value: SettingValue,
    location: Location,
    { reporter }: ResolveContext,
    values = this.values,
  ): void {
    const overlaps = (other: string) => `${other}.`.startsWith(`${key}.`) || key.startsWith(`${other}.`);
    const [other, first] = [...values].find(([it]) => overlaps(it)) ?? [];
    if (!first) values.set(key, { value, location });
    else if (other !== key || JSON.stringify(first.value) !== JSON.stringify(value)) {
      reporter.report(problems.conflictingSetting(key === "defaultMode" ? "mode" : key, first.location), location);
    }
  }
}

/** Why a key cannot be set, if it cannot. `name` is the key without a leading `permissions.`. */
function refuse(key: string, name: string, { scope }: ResolveContext): Problem | undefined {
  const statement = STATEMENTS_BY_KEY.get(name.split(".")[0] ?? "");
  if (statement) return problems.reservedSetting(key, statement);
  const because = (cause: string, help: string) => problems.refusedSetting(key, cause, help);
  if (key.split(".").includes("") || (name !== key && name.includes(".")))
    return because("no setting has this path", "a dotted key looks like `sandbox.enabled`");
  if (/^hooks(?:\.|$)/.test(key))
    return because("a hook can approve what the policy does not", "write `enforce hook` for the policy's own hook");
  if (key === "disableAllHooks" || HOOK_VARIABLE.test(key))
    return because("it can turn off or replace the hook that enforces a policy", "remove this line");
  if (scope !== "managed" && key !== MANAGED_ONLY && /(?:^|\.)allowManaged\w+Only$/.test(key))
    return because("Claude Code takes it from managed settings only", "build this policy with `--scope managed`");
  return undefined;
}

function resolveValue(value: SetStatement["value"], { budget, expander, file }: ResolveContext): SettingValue {
  if (value.kind === "boolean" || value.kind === "number") return value.value;
  const texts = expander.expand(value, file).map((it) => it.value);
  for (const text of texts) budget.spendRule(text, file.source.locate(value));
  return (value.kind === "string" && texts.length === 1 ? texts[0] : undefined) ?? texts;
}
