import { type Command, Option } from "commander";
import type { Scope } from "../../../runtime/table/format.js";
import { diffRules } from "../../analysis/diff/diff.js";
import { diffSettings } from "../../analysis/diff/settings.js";
import { action, examples, scopeOption } from "../command.js";
import { loadSide, type Side } from "../diff/load.js";
import { renderReport, type Report } from "../diff/report.js";
import { openSide, scopeOf } from "../diff/sides.js";
import { MARKDOWN, TEXT } from "../diff/styles.js";
import { EXIT, print, printDiagnostics, printJson } from "../output.js";

interface Flags {
  readonly format: "text" | "markdown" | "json";
  readonly scope?: Scope;
}

export function register(program: Command): void {
  program
    .command("diff")
    .summary("show what a change newly allows, asks or denies")
    .description("Compare two policies or settings files by what they decide. Exit 0 means that they are equivalent.")
    .argument("<old>", "a .perm file, a settings file, or REV:path from git")
    .argument("<new>", "the same")
    .addOption(new Option("--format <format>", "how to report").choices(["text", "markdown", "json"]).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .addOption(scopeOption("whose settings both sides are (default: by each file's name and place)"))
    .addHelpText(
      "after",
      examples(
        "permc diff HEAD:.claude/policy.perm .claude/policy.perm",
        "permc diff .claude/settings.json .claude/policy.perm --format markdown",
      ),
    )
    .action(action(run));
}

function run(oldName: string, newName: string, { format, scope }: Flags): number {
  const [oldFile, newFile] = [openSide(oldName), openSide(newName)];
  const before = loadSide(oldFile, scope ?? scopeOf(oldFile, newFile), newFile);
  const after = loadSide(newFile, scope ?? scopeOf(newFile, oldFile), oldFile);
  const report = compare(before, after);
  if (format === "json") {
    printJson({ equivalent: false, ...report, diagnostics: [...before.diagnostics, ...after.diagnostics] });
  } else {
    for (const side of [before, after]) printErrors(side);
    if (report) print(renderReport(report, format === "markdown" ? MARKDOWN : TEXT));
  }
  return report?.equivalent ? EXIT.success : EXIT.failure;
}

/** Undefined if a side does not compile. */
function compare(before: Side, after: Side): Report | undefined {
  if (!before.meaning || !after.meaning) return undefined;
  const { mode, changes, doubts } = diffRules(before.meaning.book, after.meaning.book);
  const settings = diffSettings(before.meaning.settings, after.meaning.settings);
  const warnings = [before, after].flatMap(({ name, warning }) => (warning ? { file: name, message: warning } : []));
  return {
    equivalent: changes.length + doubts.length + settings.length === 0,
    mode,
    changes,
    settings,
    doubts,
    droppedInvariants: before.invariants?.filter((it) => after.invariants?.includes(it) === false) ?? [],
    warnings,
  };
}

/** Warnings are for `check` to give, and would bury the report. */
function printErrors({ diagnostics, sources }: Side): void {
  printDiagnostics(
    diagnostics.filter(({ severity }) => severity === "error"),
    sources,
  );
}
