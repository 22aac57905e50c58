import { redactSecrets } from "../../../runtime/redact.js";
import type { Proposal, Refusal } from "../../adoption/outcome.js";
import { Secrecy } from "../../checks/findings/secrecy.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { SourceText } from "../../source-text.js";
import { printable, truncate } from "../../text.js";
import { colors, EXIT, printDiagnostics, printError, printJson } from "../output.js";
import { displayPath } from "../policy-file.js";

const LONGEST_RULE = 110;

/** Saved approvals often hold tokens, so a line with one gets no code frame. */
export function printGuarded(diagnostics: readonly Diagnostic[], sources: readonly SourceText[]): void {
  const secrecy = new Secrecy(sources);
  for (const diagnostic of diagnostics) {
    const frame = secrecy.frameFor(diagnostic);
    printDiagnostics([secrecy.censor(diagnostic)], frame ? [frame] : []);
  }
}

export function refuse({ diagnostics, sources }: Refusal, command: string, json: boolean | undefined): number {
  const secrecy = new Secrecy(sources);
  if (json) printJson({ ok: false, diagnostics: diagnostics.map((it) => secrecy.censor(it)) });
  else {
    printGuarded(diagnostics, sources);
    printError(`Nothing was written. Correct this, then run \`permc ${command}\` again.`);
  }
  return EXIT.failure;
}

export function filesOf({ changes }: Proposal): string[] {
  return [...new Set(changes.map(({ path }) => displayPath(path)))];
}

export function describeWriting(proposal: Proposal, isDone: boolean): string {
  const files = printable(filesOf(proposal).join(", "));
  return isDone ? `${colors.green("✓")} wrote ${files}` : `This would write ${files}.`;
}

export function showRule(native: string): string {
  return printable(truncate(redactSecrets(native), LONGEST_RULE));
}
