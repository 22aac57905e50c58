import { getNodeValue, type Node } from "jsonc-parser";
import { isName, quote } from "../../../grammar/index.js";
import { EFFECTS } from "../../../runtime/core/index.js";
import type { SettingValue } from "../../../runtime/targets/claude/settings.js";
import { topLevelKeys } from "../../targets/claude/settings/schema.js";
import { members } from "../../targets/claude/settings/shape.js";
import { listOf } from "../../text.js";
import { commentLines, leftOut, noEffect, withRemark } from "./comments.js";
import { type Importing, type Paragraph, writtenText } from "./importing.js";
import { problems } from "./problems.js";
import { deadGuardsIn, tryOut } from "./round-trip.js";

const MANAGED_ONLY = "allowManagedPermissionRulesOnly";
/** The keys outside `permissions` that a policy has a statement for. */
const TOP_KEYS = new Set([MANAGED_ONLY, "disableAutoMode", "sandbox"]);
const DECIDING_KEYS = new Set(["hooks", "disableAllHooks", "allowManagedHooksOnly"]);
const RULE_LIST_KEYS = new Set([...EFFECTS, "allowedTools", "disallowedTools"]);

/** `mode`, `directory`, `disable` and `set`. A setting with a comment above it starts a paragraph. */
export function writeSettings(importing: Importing): Paragraph[] {
  const { tree, settings } = importing.file;
  const values = new Map(Object.entries(settings.permissions));
  const inner = [...members(members(tree).get("permissions"))].filter(([key]) => !EFFECTS.some((it) => it === key));
  const outer = [...members(tree)].filter(([key]) => TOP_KEYS.has(key));
  const written = [
    ...inner.map(([key, node]) =>
      key.includes(".") || (key !== "disableAutoMode" && topLevelKeys().includes(key))
        ? annotate(node, lose(node, "Claude Code ignores this key in `permissions`", importing), importing)
        : writeSetting(key, values.get(key), node, importing),
    ),
    ...outer.map(([key, node]) =>
      key === "sandbox"
        ? annotate(node, writeDotted(key, node, importing), importing)
        : writeSetting(key, key === MANAGED_ONLY ? settings[key] : values.get(key), node, importing),
    ),
  ];
  const isBare = (lines: Paragraph) => lines.length <= 1;
  return [written.filter(isBare).flat(), ...written.filter((lines) => !isBare(lines))];
}

/** A `set` for each value under a key. One that a policy cannot hold stays in the settings file. */
function writeDotted(key: string, node: Node, importing: Importing): Paragraph {
  if (node.type === "object") {
    return [...members(node)].flatMap(([name, child]) => writeDotted(`${key}.${name}`, child, importing));
  }
  const value: unknown = getNodeValue(node);
  const isTexts = Array.isArray(value) && value.every((it) => typeof it === "string");
  if (isTexts && value.length === 0) return [];
  const isValue = isTexts || typeof value === "string" || typeof value === "boolean" || typeof value === "number";
  const statement = isValue && !String(node.parent?.children?.[0]?.value).includes(".") && statementFor(key, value);
  const isHeld = statement && !tryOut(statement, importing.scope).failure;
  if (isHeld && deadGuardsIn([statement], importing).length === 0) return [statement];
  importing.report(problems.keyStays(key), node.parent?.children?.[0] ?? node);
  return commentLines([`Left to the settings file: ${key}.`]);
}

function writeSetting(key: string, value: SettingValue | undefined, node: Node, importing: Importing): Paragraph {
  if (key === "additionalDirectories" && node.children?.length === 0) return annotate(node, [], importing);
  const statement = value === undefined ? undefined : statementFor(key, value);
  if (statement === "mode auto" && (importing.scope === "project" || importing.scope === "local")) {
    const cause = `Claude Code ignores this mode in ${importing.scope} settings`;
    importing.report(problems.deadKey(cause), node);
    return annotate(node, [...noEffect(cause), statement], importing);
  }
  if (statement !== undefined && deadGuardsIn([statement], importing).length > 0) {
    return annotate(node, lose(node, "Claude Code ignores this key in `permissions`", importing), importing);
  }
  const isHeld = statement !== undefined && !tryOut(statement, importing.scope).failure;
  return annotate(node, isHeld ? [statement] : lose(node, "a policy cannot hold this value", importing), importing);
}

function statementFor(key: string, value: SettingValue): string {
  if (key === "defaultMode") return `mode ${String(value)}`;
  if (key === "disableBypassPermissionsMode") return "disable bypassPermissions";
  if (key === "disableAutoMode") return "disable auto";
  const literals = [value].flat().map((it) => (typeof it === "string" ? quote(it) : String(it)));
  if (key === "additionalDirectories") return `directory ${listOf(literals)}`;
  const name = (isName(key) && key === key.normalize()) || /^\w+(?:\.\w+)+$/.test(key) ? key : quote(key);
  return `set ${name} = ${Array.isArray(value) ? `[${literals.join(", ")}]` : literals.join("")}`;
}

function lose(node: Node, cause: string, importing: Importing): Paragraph {
  const property = node.parent ?? node;
  importing.report(problems.keyLeftOut(cause), property.children?.[0] ?? node);
  return leftOut(cause, writtenText(property, importing));
}

function annotate({ parent }: Node, lines: Paragraph, { notes }: Importing): Paragraph {
  const { above = [], beside = [] } = (parent && notes.get(parent)) ?? {};
  const remarked = withRemark(lines.at(-1) ?? "", beside).trim();
  return [...commentLines(above), ...lines.slice(0, -1), ...(remarked ? [remarked] : [])];
}

/** Comments that account for the rest of the file. */
export function writeLeftKeys(importing: Importing): Paragraph[] {
  const { tree } = importing.file;
  const permissions = members(tree).get("permissions");
  const others = [...members(tree)].filter(([key]) => key !== "permissions" && !TOP_KEYS.has(key));
  const stray = others.filter(([key]) => RULE_LIST_KEYS.has(key));
  const staying = others.filter(([key]) => !RULE_LIST_KEYS.has(key));
  const names = staying.map(([key]) => key).filter((key) => key !== "$schema");
  for (const [key, node] of staying) {
    if (DECIDING_KEYS.has(key)) importing.report(problems.keyStays(key), node.parent?.children?.[0] ?? node);
  }
  return [
    permissions && permissions.type !== "object" ? lose(permissions, "it is not an object", importing) : [],
    [...overwritten(tree).filter(isPermissions), ...overwritten(permissions)].flatMap((property) =>
      leftOut("the key is written again further down", writtenText(property, importing)),
    ),
    ...stray.map(([, node]) =>
      annotate(node, lose(node, "Claude Code reads rules only under `permissions`", importing), importing),
    ),
    ...staying.map(([, node]) => annotate(node, [], importing)),
    commentLines(names.length > 0 ? [`Not part of a policy, and left to the settings file: ${names.join(", ")}.`] : []),
  ];
}

function overwritten(object: Node | undefined): Node[] {
  const heeded = new Set([...members(object).values()].map(({ parent }) => parent));
  return object?.type === "object" ? (object.children ?? []).filter((property) => !heeded.has(property)) : [];
}

function isPermissions(property: Node): boolean {
  return property.children?.[0]?.value === "permissions";
}
