import { pathToFileURL } from "node:url";
import type { Position, Range } from "vscode-languageserver/node";
import type { Span } from "../../grammar/ast.js";
import type { SourceText } from "../source-text.js";

/** The protocol counts every character that the editor sent, but a `LineIndex` gives a byte order mark no column. */
function markWidth(text: string, line: number): number {
  return line === 0 && text.startsWith("\uFEFF") ? 1 : 0;
}

export function rangeOf({ lines, text }: SourceText, { start, end }: Span): Range {
  const at = (offset: number): Position => {
    const { line, column } = lines.position(offset);
    return { line: line - 1, character: column - 1 + markWidth(text, line - 1) };
  };
  return { start: at(start), end: at(end) };
}

export function offsetOf({ lines, text }: SourceText, { line, character }: Position): number {
  return lines.offset(line + 1, character + 1 - markWidth(text, line));
}

export function uriOf(path: string): string {
  return pathToFileURL(path).href;
}
