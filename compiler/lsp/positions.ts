import { pathToFileURL } from "node:url";
import type { Position, Range } from "vscode-languageserver/node";
import type { Span } from "../../grammar/ast.js";
import type { SourceText } from "../source-text.js";

export function rangeOf({ lines }: SourceText, { start, end }: Span): Range {
  const at = (offset: number): Position => {
    const { line, column } = lines.position(offset);
    return { line: line - 1, character: column - 1 };
  };
  return { start: at(start), end: at(end) };
}

export function offsetOf({ lines }: SourceText, { line, character }: Position): number {
  return lines.offset(line + 1, character + 1);
}

/** The cursor counts as on a span when it is just behind it. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

export function uriOf(path: string): string {
  return pathToFileURL(path).href;
}
