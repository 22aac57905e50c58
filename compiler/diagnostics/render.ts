import type { Colors } from "picocolors/types.js";
import type { SourceText } from "../source-text.js";
import { printable, truncate } from "../text.js";
import type { Diagnostic, Location, Severity } from "./diagnostic.js";

/** How much of a long line is shown on each side of the place. */
const MARGIN = 80;
const LONGEST_MESSAGE = 600;

export function renderDiagnostic(diagnostic: Diagnostic, source: SourceText | undefined, colors: Colors): string {
  const { severity, code, message, help, file, line, column } = diagnostic;
  const paint = severityColor(severity, colors);
  const indent = " ".repeat(String(line).length);
  const clean = (text: string) => printable(truncate(text, LONGEST_MESSAGE));
  return [
    `${colors.bold(paint(`${severity}[${code}]`))}${colors.bold(`: ${clean(message)}`)}`,
    `${indent}${colors.dim("-->")} ${printable(file)}:${line}:${column}`,
    ...(source && diagnostic.end > 0 ? renderFrame(diagnostic, source, paint, colors) : []),
    ...(help ? [`${indent} ${colors.dim("=")} ${colors.cyan("help")}: ${clean(help)}`] : []),
  ].join("\n");
}

function severityColor(severity: Severity, colors: Colors): (text: string) => string {
  return severity === "error" ? colors.red : severity === "warning" ? colors.yellow : colors.blue;
}

function renderFrame(
  { line, column, start, end }: Location,
  source: SourceText,
  paint: (text: string) => string,
  colors: Colors,
): string[] {
  const text = source.lines.lineText(line);
  const from = column - 1;
  const to = Math.min(from + end - start, from + 2 * MARGIN);
  const show = (part: string) => printable(part.replaceAll("\t", "  "));
  const before = from > MARGIN ? `…${show(text.slice(from - MARGIN, from))}` : show(text.slice(0, from));
  const marked = show(text.slice(from, to));
  const marks = " ".repeat(width(before)) + paint("^".repeat(Math.max(1, width(marked))));
  return [
    `${colors.dim(`${line} |`)} ${before}${marked}${show(truncate(text.slice(to, to + MARGIN + 1), MARGIN))}`,
    `${" ".repeat(String(line).length)} ${colors.dim("|")} ${marks}`,
  ];
}

/** Combining accents take no column of their own. */
function width(text: string): number {
  return text.replaceAll(/\p{M}/gu, "").length;
}
