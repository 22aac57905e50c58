import type { Effect, Rule, Source } from "../../runtime/call.js";
import { TRUSTED_DIRECTORIES } from "../../runtime/paths/fence.js";
import type { Settings, Table } from "../../runtime/table/format.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { buildTable } from "../table/build.js";
import { checkRules } from "./compile-rules.js";
import { existingDirectories } from "./settings/directories.js";
import type { SettingsRule } from "./settings/file.js";
import { mergeSettings } from "./settings/merge.js";
import { unanchoredRule } from "./settings/problems.js";
import { BLOCK_KEYS } from "./settings/schema.js";
import { members } from "./settings/shape.js";
import { readSources, type SourceFile, type SourceOptions } from "./settings/sources.js";
import { splitToolList } from "./tool-list.js";

export interface LoadOptions extends SourceOptions {
  readonly allowedTools?: readonly string[];
  readonly disallowedTools?: readonly string[];
  readonly additionalDirectories?: readonly string[];
}

export interface LoadedSettings {
  readonly table: Table;
  readonly diagnostics: Diagnostic[];
  /** The files that were found, voided ones included. */
  readonly files: readonly SourceFile[];
}

/** The table that decides as the client would when started with these options. */
export function loadSettings(options: LoadOptions): LoadedSettings {
  const files = readSources(options);
  const used = files.filter(({ voided }) => !voided);
  const settings = loadValues(used, options);
  const allowed = cliRules("allow", options.allowedTools);
  const denied = cliRules("deny", options.disallowedTools);
  const written = [...used.flatMap(fileRules), ...allowed, ...denied];
  const heeded = settings.allowManagedPermissionRulesOnly ? written.filter(survivesManagedOnly) : written;
  const diagnostics = [
    ...files.flatMap((file) => [...file.diagnostics, ...unanchoredRules(file)]),
    ...checkRules(allowed, "allowedTools"),
    ...checkRules(denied, "disallowedTools"),
  ];
  return { table: buildTable(inLists([...files.flatMap(stoppage), ...heeded]), settings), diagnostics, files };
}

function loadValues(files: readonly SourceFile[], options: LoadOptions): Settings {
  const given = { permissions: { additionalDirectories: options.additionalDirectories ?? [] } };
  const layers = [...files, { source: "cli", settings: given } as const];
  const settings = mergeSettings(layers);
  const additionalDirectories = existingDirectories(settings.permissions.additionalDirectories ?? [], options);
  const trusted = mergeSettings(layers.filter(({ source }) => source !== "project")).permissions.additionalDirectories;
  const fence = BLOCK_KEYS.some((key) => settings.permissions[key]) && { [TRUSTED_DIRECTORIES]: trusted };
  return { ...settings, permissions: { ...settings.permissions, additionalDirectories, ...fence } };
}

const RESTRICTING: readonly Source[] = ["managed", "flag", "local", "project", "user", "cli"];
const ALLOWING: readonly Source[] = ["user", "project", "local", "flag", "managed", "cli"];

/**
 * A `!path` cancels the earlier rules of its list. For deny and ask each source is a list, and a decision names the one
 * with the highest precedence. The allow rules are all one list, which the client reads in nearly the opposite order.
 */
function inLists(rules: readonly Rule[]): Rule[] {
  const from = (source: Source, allows: boolean) =>
    rules.filter((rule) => rule.source === source && (rule.effect === "allow") === allows);
  return [
    ...RESTRICTING.flatMap((source, list) => from(source, false).map((rule) => ({ ...rule, list }))),
    ...ALLOWING.flatMap((source) => from(source, true)),
  ];
}

function cliRules(effect: Effect, entries: readonly string[] = []): Rule[] {
  return splitToolList(entries).map((native) => ({ effect, native, source: "cli" }));
}

function survivesManagedOnly({ source, effect }: Rule): boolean {
  return source === "managed" || (source === "cli" && effect === "deny");
}

function fileRules(file: SourceFile): Rule[] {
  const { base } = file;
  const lists = members(members(file.tree).get("permissions"));
  const isList = (effect: Effect) => ["array", "null"].includes(lists.get(effect)?.type ?? "null");
  // A managed file outlives a broken list, but its allow rules go with the rules that were to hold them back.
  const isKept = ({ effect }: Rule) => isList(effect) && (effect !== "allow" || (isList("deny") && isList("ask")));
  return file.rules
    .filter((rule) => isKept(rule) && !isUnanchored(rule, file))
    .map(({ location: _location, ...rule }) => (base ? { ...rule, base } : rule));
}

/** A client that does not start runs no tool. */
function stoppage({ fatal, file, source }: SourceFile): Rule[] {
  const reason = `the client does not start, since it cannot read \`${file}\``;
  return fatal ? [{ effect: "deny", native: "*", source, file, reason }] : [];
}

/** The client keeps inline settings in a temporary folder, which a single leading slash then stands for. */
function isUnanchored({ native }: SettingsRule, { source, path }: SourceFile): boolean {
  return source === "flag" && path === undefined && /^(?:Read|Edit)\(\/(?!\/)/.test(native);
}

function unanchoredRules(file: SourceFile): Diagnostic[] {
  const rules = file.rules.filter((rule) => isUnanchored(rule, file));
  return rules.map(({ native, location }) => ({ ...unanchoredRule(native), ...location }));
}
