import { type CompletionItem, CompletionItemKind } from "vscode-languageserver/node";
import { nodeHost } from "../../runtime/node.js";
import { complete, type Offer } from "../editor/completion.js";
import type { PolicyFile } from "../policy/load.js";
import { rangeOf } from "./positions.js";

const KINDS: Record<Offer["kind"], CompletionItemKind> = {
  keyword: CompletionItemKind.Keyword,
  name: CompletionItemKind.Variable,
  tool: CompletionItemKind.Function,
  file: CompletionItemKind.Module,
  value: CompletionItemKind.EnumMember,
  setting: CompletionItemKind.Property,
};

export function completionItems(file: PolicyFile, offset: number): CompletionItem[] {
  const { offers, ...typed } = complete(file, offset, nodeHost);
  const range = rangeOf(file.source, typed);
  return offers.map(({ label, kind }) => ({ label, kind: KINDS[kind], textEdit: { range, newText: label } }));
}
