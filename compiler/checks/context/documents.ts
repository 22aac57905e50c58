import type { Node } from "jsonc-parser";
import type { Statement, SyntaxTree } from "../../../grammar/ast.js";
import type { Source } from "../../../runtime/core/index.js";
import type { Location } from "../../diagnostics/diagnostic.js";
import type { SourceText } from "../../source-text.js";
import { topLevelKeys } from "../../targets/claude/settings/schema.js";
import { members } from "../../targets/claude/settings/shape.js";

/** A policy file or a settings file. */
export interface Document {
  readonly text: SourceText;
  /** Absent for a settings file. */
  readonly tree?: SyntaxTree;
  /** Findings in it are the user's to fix: it is not part of `std/` or of a package. */
  readonly isOwn: boolean;
  /** Claude Code uses nothing of it. */
  readonly voided: boolean;
}

/** A setting other than a rule. */
export interface WrittenKey {
  readonly name: string;
  /** It is under `permissions`, and not at the top level. */
  readonly inPermissions: boolean;
  readonly source: Source;
  readonly document: Document;
  readonly location: Location;
  /** In a settings file, its value. */
  readonly json?: Node;
}

export function settingsKeys(tree: Node | undefined, source: Source, document: Document): WrittenKey[] {
  return [tree, members(tree).get("permissions")].flatMap((parent) => {
    const properties = parent?.type === "object" ? (parent.children ?? []) : [];
    return properties.flatMap(({ children: [key, value] = [] }) => {
      if (!key || !value) return [];
      const location = document.text.locate({ start: key.offset, end: key.offset + key.length });
      const inPermissions = parent !== tree;
      return [{ name: String(key.value), inPermissions, source, document, location, json: value }];
    });
  });
}

export function policyKeys(source: Source, document: Document, isEntry: boolean): WrittenKey[] {
  return (document.tree?.statements ?? []).flatMap((statement) => {
    const name = keyOf(statement, isEntry);
    if (name === undefined) return [];
    const location = document.text.locate(statement.kind === "set" ? statement.key : statement);
    const bare = name.replace(/^permissions\./, "");
    const inPermissions = bare !== name || !(name.includes(".") || topLevelKeys().includes(name));
    return [{ name: bare, inPermissions, source, document, location }];
  });
}

function keyOf(statement: Statement, isEntry: boolean): string | undefined {
  if (statement.kind === "set") return statement.key.text;
  return statement.kind === "mode" && isEntry ? "defaultMode" : undefined;
}
