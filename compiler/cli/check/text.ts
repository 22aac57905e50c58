import { Secrecy } from "../../checks/findings/secrecy.js";
import { groupBy } from "../../collections.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { renderDiagnostic } from "../../diagnostics/render.js";
import { plural, printable } from "../../text.js";
import { colors, errorColors, print, printError } from "../output.js";
import { fixable } from "./repair.js";
import { countOf, type Report } from "./report.js";

/** Of one check's warnings. The first few say all that the rest would. */
const MOST_SHOWN = 3;

export function writeText(report: Report): void {
  const { diagnostics, files, verbose } = report;
  const secrecy = new Secrecy(files, diagnostics);
  const loud = diagnostics.filter(({ severity }) => verbose || severity !== "info");
  for (const group of groupBy(loud, ({ severity, code }) => `${severity} ${code}`).values()) {
    const shown = verbose || group[0]?.severity === "error" ? group : group.slice(0, MOST_SHOWN);
    for (const it of shown) printError(`${renderDiagnostic(it, secrecy.frameFor(it), errorColors)}\n`);
    if (shown.length < group.length) printError(`${errorColors.yellow(folded(group.slice(MOST_SHOWN)))}\n`);
  }
  writeSummary(report);
}

function folded(rest: readonly Diagnostic[]): string {
  return `… and ${plural(rest.length, `more ${rest[0]?.code} warning`)} (--verbose shows all)`;
}

function writeSummary(report: Report): void {
  const { diagnostics, files, fixed, verbose } = report;
  for (const { file, line, fix } of fixed)
    print(`${colors.green("fixed")} ${printable(`${file}:${line}: ${fix.title}`)}`);
  const [errors, warnings] = [countOf("error", diagnostics), countOf("warning", diagnostics)];
  const found = errors + warnings > 0 ? `${plural(errors, "error")}, ${plural(warnings, "warning")}` : "no problems";
  const where = files.length === 1 ? printable(files[0]?.file ?? "") : plural(files.length, "file");
  print(`${report.ok ? colors.green("✓") : colors.red("✗")} ${found} in ${where}`);
  const notes = groupBy(
    diagnostics.filter(({ severity }) => severity === "info"),
    ({ code }) => code,
  );
  const counts = [...notes].map(([code, group]) => `${group.length} ${code}`).join(", ");
  if (counts) print(colors.dim(`  information: ${counts}${verbose ? "" : " (--verbose shows them)"}`));
  const safe = fixable(report).length;
  if (safe > 0) print(`  --fix repairs ${plural(safe, "finding")}`);
}
