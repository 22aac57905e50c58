import { type Command, Option } from "commander";
import type { Scope } from "../../../runtime/core/index.js";
import { compare } from "../../project/diff/compare.js";
import { loadSide, type Side } from "../../project/diff/load.js";
import { action, examples, scopeOption } from "../command.js";
import { renderReport } from "../diff/report.js";
import { openSide, scopeOf } from "../diff/sides.js";
import { MARKDOWN, TEXT } from "../diff/styles.js";
import { EXIT, print, printDiagnostics, printJson } from "../output.js";

interface Flags {
  readonly format: "text" | "markdown" | "json";
  readonly failOn: "changed" | "widened";
  readonly scope?: Scope;
}

export function register(program: Command): void {
  program
    .command("diff")
    .summary("show what a change newly allows, asks or denies")
    .description(
      "Compare two policies or settings files by what they decide. Exit 0 if they decide every call alike, and 1 if they do not.",
    )
    .argument("<old>", "a .perm file, a settings file, or REV:path from git")
    .argument("<new>", "the changed version, in any of those forms")
    .addOption(new Option("--format <format>", "how to report").choices(["text", "markdown", "json"]).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .addOption(
      new Option("--fail-on <what>", "exit 1 on any change of meaning, or only on one that may let more through")
        .choices(["changed", "widened"])
        .default("changed"),
    )
    .addOption(scopeOption("whose settings both sides are (default: by each file's name and place)"))
    .addHelpText(
      "after",
      examples(
        "permc diff HEAD:.claude/policy.perm .claude/policy.perm",
        "permc diff origin/main:.claude/policy.perm .claude/policy.perm --fail-on widened",
        "permc diff .claude/settings.json .claude/policy.perm --format markdown",
      ),
    )
    .action(action(run));
}

function run(oldName: string, newName: string, { format, failOn, scope }: Flags): number {
  const [oldFile, newFile] = [openSide(oldName), openSide(newName)];
  const before = loadSide(oldFile, scope ?? scopeOf(oldFile, newFile), newFile);
  const after = loadSide(newFile, scope ?? scopeOf(newFile, oldFile), oldFile);
  const report = compare(before, after);
  if (format === "json") {
    printJson({
      equivalent: false,
      widened: true,
      ...report,
      diagnostics: [...before.diagnostics, ...after.diagnostics],
    });
  } else {
    for (const side of [before, after]) printErrors(side);
    if (report) print(renderReport(report, format === "markdown" ? MARKDOWN : TEXT));
  }
  const passes = failOn === "widened" ? report?.widened === false : report?.equivalent;
  return passes ? EXIT.success : EXIT.failure;
}

/** Warnings are for `check` to give, and would bury the report. */
function printErrors({ diagnostics, sources }: Side): void {
  printDiagnostics(
    diagnostics.filter(({ severity }) => severity === "error"),
    sources,
  );
}
