import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { printable } from "../../text.js";
import { print } from "../output.js";
import { fullMessage, type Report } from "./report.js";
import { repositoryPath } from "./repository-path.js";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function writeGithub({ diagnostics, verbose }: Report): void {
  for (const diagnostic of diagnostics) if (verbose || diagnostic.severity !== "info") print(annotation(diagnostic));
}

function annotation(diagnostic: Diagnostic): string {
  const { severity, code, file, line, column } = diagnostic;
  const name = printable(repositoryPath(file)).replaceAll(/[%:,]/g, encodeURIComponent);
  const message = fullMessage(diagnostic).map((text) => printable(text).replaceAll("%", "%25"));
  return `::${COMMANDS[severity]} file=${name},line=${line},col=${column},title=permc ${code}::${message.join("%0A")}`;
}
