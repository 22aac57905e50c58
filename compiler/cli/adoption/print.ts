import { Secrecy } from "../../checks/findings/secrecy.js";
import type { Proposal, Refusal } from "../../project/adoption/outcome.js";
import { printable, truncate } from "../../text.js";
import { describeChanges } from "../changes.js";
import { colors, EXIT, printDiagnostics, printError, printJson } from "../output.js";
import { displayPath } from "../policy-file.js";

const LONGEST_RULE = 110;

export function refuse({ diagnostics, sources }: Refusal, command: string, json: boolean | undefined): number {
  const secrecy = new Secrecy(sources);
  if (json) printJson({ ok: false, diagnostics: diagnostics.map((it) => secrecy.censor(it)) });
  else {
    printDiagnostics(diagnostics, sources);
    printError(`Nothing was written. Correct this, then run \`permc ${command}\` again.`);
  }
  return EXIT.failure;
}

export function filesOf({ changes }: Proposal): string[] {
  return [...new Set(changes.map(({ path }) => displayPath(path)))];
}

export function describeWriting({ changes }: Proposal, isDone: boolean): string {
  if (isDone) return `${colors.green("✓")} ${describeChanges(changes)}`;
  return `This would ${describeChanges(changes, ["write", "remove"])}.`;
}

export function showRule(native: string): string {
  return printable(truncate(native, LONGEST_RULE));
}
