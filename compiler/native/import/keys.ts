import type { Node } from "jsonc-parser";
import { isName, quote } from "../../../grammar/index.js";
import { EFFECTS } from "../../../runtime/call.js";
import type { SettingValue } from "../../../runtime/table/format.js";
import { members } from "../settings/shape.js";
import { commentLines, leftOut, noEffect, withRemark } from "./comments.js";
import { type Importing, type Paragraph, writtenText } from "./importing.js";
import { problems } from "./problems.js";
import { listOf } from "./statements.js";
import { tryOut } from "./trial.js";

const MANAGED_ONLY = "allowManagedPermissionRulesOnly";
/** The keys outside `permissions` that a policy has a statement for. */
const TOP_KEYS = new Set([MANAGED_ONLY, "disableAutoMode"]);
const DECIDING_KEYS = new Set(["sandbox", "hooks", "disableAllHooks", "allowManagedHooksOnly"]);
const RULE_LIST_KEYS = new Set([...EFFECTS, "allowedTools", "disallowedTools"]);

/** `mode`, `directory`, `disable` and `set`. A setting with a comment above it starts a paragraph. */
export function writeSettings(importing: Importing): Paragraph[] {
  const { tree, settings } = importing.file;
  const values = new Map(Object.entries(settings.permissions));
  const inner = [...members(members(tree).get("permissions"))].filter(([key]) => !EFFECTS.some((it) => it === key));
  const outer = [...members(tree)].filter(([key]) => TOP_KEYS.has(key));
  const written = [
    ...inner.map(([key, node]) =>
      key === MANAGED_ONLY
        ? annotate(node, lose(node, "the client reads this key only outside `permissions`", importing), importing)
        : writeSetting(key, values.get(key), node, importing),
    ),
    ...outer.map(([key, node]) =>
      writeSetting(key, key === MANAGED_ONLY ? settings[key] : values.get(key), node, importing),
    ),
  ];
  const isBare = (lines: Paragraph) => lines.length <= 1;
  return [written.filter(isBare).flat(), ...written.filter((lines) => !isBare(lines))];
}

function writeSetting(key: string, value: SettingValue | undefined, node: Node, importing: Importing): Paragraph {
  if (key === "additionalDirectories" && node.children?.length === 0) return annotate(node, [], importing);
  const statement = value === undefined ? undefined : statementFor(key, value);
  if (statement === "mode auto" && (importing.scope === "project" || importing.scope === "local")) {
    const cause = `the client ignores this mode in ${importing.scope} settings`;
    importing.report(problems.deadKey(cause), node);
    return annotate(node, [...noEffect(cause), statement], importing);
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
  const name = isName(key) && key === key.normalize() ? key : quote(key);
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
      annotate(node, lose(node, "the client reads rules only under `permissions`", importing), importing),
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
