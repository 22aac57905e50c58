import { getNodeValue, type Node } from "jsonc-parser";
import { LineIndex } from "../../../../grammar/lines.js";
import { type Effect, EFFECTS, type Rule, type Source } from "../../../../runtime/core/index.js";
import { rejection } from "../../../../runtime/targets/claude/rules/rule-text.js";
import type { Settings, SettingValue } from "../../../../runtime/targets/claude/settings.js";
import { groupBy } from "../../../collections.js";
import type { Diagnostic, Location } from "../../../diagnostics/diagnostic.js";
import { misplacedHooks } from "./hook-schema.js";
import { readJson } from "./json.js";
import { duplicateKey, malformedRule, stopsStartup, voidedFile, wrongManagedValue } from "./problems.js";
import { BLOCK_KEYS, settingsShape } from "./schema.js";
import { type Fault, members, type Shape } from "./shape.js";

export interface SettingsRule extends Rule {
  readonly file: string;
  readonly line: number;
  /** The JSON string, with its quotes. */
  readonly location: Location;
}

export interface SettingsFile {
  readonly file: string;
  readonly source: Source;
  /** Every string in the rule lists, in the file's order: malformed ones too, and those of a voided file. */
  readonly rules: readonly SettingsRule[];
  readonly settings: Settings;
  readonly diagnostics: readonly Diagnostic[];
  /** Claude Code uses nothing of this file; if it is a managed one, Claude Code does not start. */
  readonly voided: boolean;
  /** For the locations of other values. */
  readonly tree: Node | undefined;
}

type Origin = Pick<SettingsFile, "file" | "source">;
type Locate = (at: Fault["at"]) => Location;

let schema: Shape | undefined;

/** Reads a settings file as Claude Code does, and recovers what it can from one that Claude Code would void. */
export function readSettingsFile(text: string, { file, source }: Origin): SettingsFile {
  const lines = new LineIndex(text);
  const locate: Locate = ({ offset: start, length }) => ({
    file,
    ...lines.position(start),
    start,
    end: start + length,
  });
  const { tree, faults: syntax } = readJson(text);
  const wrong = tree?.type === "object" ? [...(schema ??= settingsShape())(tree, ""), ...misplacedHooks(tree)] : [];
  const entries = ruleEntries(tree);
  const rules = entries.flatMap(([effect, node]) => ruleAt(effect, node, source, locate(node)));
  const isManaged = source === "managed";
  const diagnostics = [
    ...(isManaged ? reportManaged(syntax, wrong, locate) : reportVoided([...syntax, ...wrong], rules, locate)),
    ...entries.flatMap(([effect, node]) => checkEntry(effect, node, text, locate)),
    ...overwrittenKeys(tree).map((key) => ({ ...duplicateKey(String(key.value)), ...locate(key) })),
  ].sort((a, b) => a.start - b.start);
  const voided = syntax.length > 0 || (!isManaged && wrong.length > 0);
  return { file, source, rules, settings: readValues(tree, wrong, isManaged), diagnostics, voided, tree };
}

function ruleEntries(tree: Node | undefined): [Effect, Node][] {
  return [...members(members(tree).get("permissions"))].flatMap(([key, list]) => {
    const effect = EFFECTS.find((it) => it === key);
    // A lone string in place of a list voids the file, but it is plain what was meant.
    const nodes = list.type === "string" ? [list] : list.type === "array" ? (list.children ?? []) : [];
    return effect ? nodes.map((node): [Effect, Node] => [effect, node]) : [];
  });
}

function ruleAt(effect: Effect, { value: native }: Node, source: Source, location: Location): SettingsRule[] {
  return typeof native === "string"
    ? [{ effect, native, source, file: location.file, line: location.line, location }]
    : [];
}

function checkEntry(effect: Effect, node: Node, text: string, locate: Locate): Diagnostic[] {
  const isText = typeof node.value === "string";
  const written = isText
    ? String(node.value)
    : text.slice(node.offset, node.offset + node.length).replaceAll(/\s+/g, " ");
  const help = rejection(isText ? written : "");
  return help ? [{ ...malformedRule(effect, written, help), ...locate(node) }] : [];
}

/** Only the first names the rules that are lost. */
function reportVoided(faults: readonly Fault[], rules: readonly Rule[], locate: Locate): Diagnostic[] {
  return distinct(faults).map((fault, at) => ({ ...voidedFile(fault, at === 0 ? rules : []), ...locate(fault.at) }));
}

function reportManaged(syntax: readonly Fault[], wrong: readonly Fault[], locate: Locate): Diagnostic[] {
  return [
    ...distinct(syntax).map((fault) => ({ ...stopsStartup(fault), ...locate(fault.at) })),
    ...wrong.map((fault) => ({ ...wrongManagedValue(fault), ...locate(fault.at) })),
  ];
}

function distinct(faults: readonly Fault[]): Fault[] {
  return [...groupBy(faults, ({ cause }) => cause).values()].flatMap((same) => same.slice(0, 1));
}

function overwrittenKeys(tree: Node | undefined): Node[] {
  return [tree, members(tree).get("permissions")].flatMap((object) => {
    const keys = object?.type === "object" ? (object.children ?? []).flatMap((it) => it.children?.[0] ?? []) : [];
    return [...groupBy(keys, (key) => String(key.value)).values()].flatMap((same) => same.slice(0, -1));
  });
}

const SWITCHES = ["allowManagedPermissionRulesOnly", "disableAllHooks", "allowManagedHooksOnly"];
const SANDBOX_KEYS = ["enabled", "autoAllowBashIfSandboxed", "allowUnsandboxedCommands", "excludedCommands"];

/** In managed settings a restriction with a wrong value is taken to be on. */
const WHEN_WRONG = new Map<string, SettingValue>([
  ...[...BLOCK_KEYS, "allowManagedPermissionRulesOnly", "allowManagedHooksOnly"].map((key) => [key, true] as const),
  ["disableBypassPermissionsMode", "disable"],
  ["disableAutoMode", "disable"],
]);

/** The values that bear on decisions, less the wrong ones. */
function readValues(tree: Node | undefined, faults: readonly Fault[], isManaged: boolean): Settings {
  const wrong = new Set(faults.map(({ at }) => at));
  const pick = (node: Node | undefined, wanted: (key: string) => boolean) =>
    Object.fromEntries(
      [...members(node)].flatMap(([key, child]) => {
        if (!wanted(key)) return [];
        const value = !wrong.has(child) ? valueOf(child) : isManaged && !isOff(child) ? WHEN_WRONG.get(key) : undefined;
        return value === undefined ? [] : [[key, value] as const];
      }),
    );
  const top = members(tree);
  const permissions = pick(top.get("permissions"), (key) => !EFFECTS.some((effect) => effect === key));
  return {
    permissions: { ...pick(tree, (key) => key === "disableAutoMode"), ...permissions },
    ...pick(tree, (key) => SWITCHES.includes(key)),
    ...(top.has("sandbox") && { sandbox: pick(top.get("sandbox"), (key) => SANDBOX_KEYS.includes(key)) }),
  };
}

function isOff({ value }: Node): boolean {
  return value === null || value === false || value === "false";
}

function valueOf(node: Node): SettingValue | undefined {
  if (node.type === "string" || node.type === "boolean") return node.value as string | boolean;
  const isTexts = node.type === "array" && node.children?.every(({ type }) => type === "string");
  return isTexts ? (getNodeValue(node) as string[]) : undefined;
}
