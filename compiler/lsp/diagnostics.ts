import {
  type CodeAction,
  CodeActionKind,
  type Diagnostic as LspDiagnostic,
  DiagnosticSeverity,
  type Range,
} from "vscode-languageserver/node";
import type { UseStatement } from "../../grammar/ast.js";
import { groupBy } from "../collections.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { typoFix } from "../editor/typos.js";
import { filesFrom, type PolicyFile } from "../policy/load.js";
import { offsetOf, rangeOf } from "./positions.js";
import type { Analysis, View, Workspace } from "./workspace.js";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** The diagnostics of every open file, and of the files that they use, by URI. */
export function collectDiagnostics(workspace: Workspace): Map<string, LspDiagnostic[]> {
  const found = [...workspace.entries()].flatMap(([path, analysis]) =>
    analysis.diagnostics.flatMap((diagnostic) => place(diagnostic, path, analysis, workspace)),
  );
  const distinct = new Map(found.map((it) => [JSON.stringify(it), it])).values();
  return new Map(
    [...groupBy(distinct, ({ uri }) => uri)].map(([uri, group]) => [uri, group.map((it) => it.diagnostic)]),
  );
}

/** An error in a used file shows there, and on the `use` that leads to it. */
function place(found: Diagnostic, entryPath: string, analysis: Analysis, workspace: Workspace) {
  const file = analysis.compilation.files.find((it) => it.file === found.file);
  const uri = workspace.uriFor(file?.path ?? entryPath);
  const diagnostic = convert(found, file);
  const entry = analysis.fileAt(entryPath);
  const use = file && entry && found.severity === "error" ? useLeadingTo(file, entry) : undefined;
  if (!file || !entry || !use) return [{ uri, diagnostic }];
  const echo: LspDiagnostic = {
    ...diagnostic,
    range: rangeOf(entry.source, use.source),
    message: `in ${file.name}:${found.line}: ${messageOf(found)}`,
    relatedInformation: [{ location: { uri, range: diagnostic.range }, message: found.message }],
  };
  return [
    { uri, diagnostic },
    { uri: workspace.uriFor(entryPath), diagnostic: echo },
  ];
}

function useLeadingTo(target: PolicyFile, entry: PolicyFile): UseStatement | undefined {
  return [...entry.uses].find(([, used]) => filesFrom(used).has(target))?.[0];
}

const START: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

function convert(found: Diagnostic, file: PolicyFile | undefined): LspDiagnostic {
  const range = file ? rangeOf(file.source, found) : START;
  return { range, severity: SEVERITIES[found.severity], code: found.code, source: "permc", message: messageOf(found) };
}

function messageOf({ message, help }: Diagnostic): string {
  return help ? `${message}\n${help}` : message;
}

export function quickFixes({ analysis, file }: View, uri: string, range: Range): CodeAction[] {
  const [start, end] = [offsetOf(file.source, range.start), offsetOf(file.source, range.end)];
  return analysis.diagnostics.flatMap((found) => {
    const isHere = found.file === file.file && found.end >= start && found.start <= end;
    const fix = isHere ? (found.fix ?? typoFix(found, file.source.text)) : undefined;
    if (!fix) return [];
    const edits = fix.edits.map((edit) => ({ range: rangeOf(file.source, edit), newText: edit.text }));
    const diagnostics = [convert(found, file)];
    return {
      title: fix.title,
      kind: CodeActionKind.QuickFix,
      isPreferred: true,
      diagnostics,
      edit: { changes: { [uri]: edits } },
    };
  });
}
