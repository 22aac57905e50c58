import type { Effect, Rule, Source } from "../../../../runtime/core/index.js";
import type { SystemHost } from "../../../../runtime/host.js";
import { pathStyle } from "../../../../runtime/path-style.js";
import type { Table } from "../../../../runtime/table/format.js";
import { TRUSTED_DIRECTORIES } from "../../../../runtime/targets/claude/paths/outside-blocks.js";
import type { Settings } from "../../../../runtime/targets/claude/settings.js";
import type { Diagnostic } from "../../../diagnostics/diagnostic.js";
import { checkRules } from "../compile-rules.js";
import { buildTable } from "../rows/build.js";
import { splitToolList } from "../tool-list.js";
import type { SettingsRule } from "./file.js";
import { mergeSettings } from "./merge.js";
import { unanchoredRule } from "./problems.js";
import { readerOf } from "./reader.js";
import { BLOCK_KEYS } from "./schema.js";
import { members } from "./shape.js";
import { readSources, type SourceFile, type SourceOptions } from "./sources.js";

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

/** The table that decides as Claude Code would when started with these options. */
export function loadSettings(options: LoadOptions, host: SystemHost): LoadedSettings {
  const files = readSources(options, host);
  const used = files.filter(({ voided }) => !voided);
  const settings = loadValues(used, options, host);
  const allowed = cliRules("allow", options.allowedTools);
  const denied = cliRules("deny", options.disallowedTools);
  const written = [...used.flatMap(fileRules), ...allowed, ...denied];
  const heeded = settings.allowManagedPermissionRulesOnly ? written.filter(survivesManagedOnly) : written;
  const diagnostics = [
    ...files.flatMap((file) => [...file.diagnostics, ...unanchoredRules(file)]),
    ...checkRules(allowed, "allowedTools"),
    ...checkRules(denied, "disallowedTools"),
  ];
  return { table: buildTable(inLists([...files.flatMap(denyAllIfFatal), ...heeded]), settings), diagnostics, files };
}

function loadValues(files: readonly SourceFile[], options: LoadOptions, host: SystemHost): Settings {
  const given = { permissions: { additionalDirectories: options.additionalDirectories ?? [] } };
  const layers = [...files, { source: "cli", settings: given } as const];
  const settings = mergeSettings(layers);
  const additionalDirectories = existingDirectories(settings.permissions.additionalDirectories ?? [], options, host);
  const trusted = mergeSettings(layers.filter(({ source }) => source !== "project")).permissions.additionalDirectories;
  const trustedKey = BLOCK_KEYS.some((key) => settings.permissions[key]) && { [TRUSTED_DIRECTORIES]: trusted };
  return { ...settings, permissions: { ...settings.permissions, additionalDirectories, ...trustedKey } };
}

const RESTRICTING: readonly Source[] = ["managed", "flag", "local", "project", "user", "cli"];
const ALLOWING: readonly Source[] = ["user", "project", "local", "flag", "managed", "cli"];

/**
 * A `!path` cancels the earlier rules of its list. For deny and ask each source is a list, and a decision names the one
 * with the highest precedence. The allow rules are all one list, which Claude Code reads in nearly the opposite order.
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
  // A managed file with a broken list is still used, but a broken deny or ask list drops its allow rules too.
  const isKept = ({ effect }: Rule) => isList(effect) && (effect !== "allow" || (isList("deny") && isList("ask")));
  return file.rules
    .filter((rule) => isKept(rule) && !isUnanchored(rule, file))
    .map(({ location: _location, ...rule }) => (base ? { ...rule, base } : rule));
}

/** If Claude Code does not start, no tool runs. */
function denyAllIfFatal({ fatal, file, source }: SourceFile): Rule[] {
  const reason = `Claude Code does not start, since it cannot read \`${file}\``;
  return fatal ? [{ effect: "deny", native: "*", source, file, reason }] : [];
}

/** Claude Code keeps inline settings in a temporary folder, which a single leading slash then stands for. */
function isUnanchored({ native }: SettingsRule, { source, path }: SourceFile): boolean {
  return source === "flag" && path === undefined && /^(?:Read|Edit)\(\/(?!\/)/.test(native);
}

function unanchoredRules(file: SourceFile): Diagnostic[] {
  const rules = file.rules.filter((rule) => isUnanchored(rule, file));
  return rules.map(({ native, location }) => ({ ...unanchoredRule(native), ...location }));
}

/** Claude Code skips an additional directory that is missing when it starts, or is no directory. */
export function existingDirectories(written: readonly string[], options: SourceOptions, host: SystemHost): string[] {
  const { cwd, home = host.home(), platform = host.platform, reader = readerOf(host) } = options;
  const style = pathStyle(platform);
  return written.filter((directory) => {
    const path = style.resolve(
      style.resolve(host.cwd(), cwd),
      directory.trim().replace(/^~(?=[\\/]|$)/, () => home),
    );
    try {
      // Even looking at a network share would contact its server.
      return !path.startsWith("//") && reader.readDirectory(style.toNative(path)) !== undefined;
    } catch {
      // It exists, but cannot be listed.
      return true;
    }
  });
}
