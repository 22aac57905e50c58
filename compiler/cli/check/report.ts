import type { Diagnostic, Severity } from "../../diagnostics/diagnostic.js";
import type { Inspection } from "./inspect.js";
import type { Fixed } from "./repair.js";

/** What the writers get. The diagnostics are in the order of reporting, and hold no secret. */
export interface Report extends Inspection {
  readonly ok: boolean;
  readonly fixed: readonly Fixed[];
  /** Show every finding in full, information included. */
  readonly verbose: boolean;
}

export function countOf(severity: Severity, diagnostics: readonly Diagnostic[]): number {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
}

/** The message and the help as one text, for formats that have one place for both. */
export function fullMessage({ message, help }: Diagnostic): string[] {
  return help ? [message, `help: ${help}`] : [message];
}
