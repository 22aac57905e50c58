import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { formatPolicy, layoutFor } from "../../../grammar/format/format.js";
import { parse } from "../../../grammar/index.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { DEFAULT_POLICY } from "../../project-root.js";
import { policyContent, requireReadBack } from "../../project/build/read-back.js";
import { writeFiles } from "../../project/build/write-files.js";
import type { SourceText } from "../../source-text.js";
import { plural, printable } from "../../text.js";
import { action, examples } from "../command.js";
import { readInput, STANDARD_INPUT } from "../input.js";
import { colors, EXIT, print, printDiagnostics, printDocument, printJson, UsageError } from "../output.js";
import { displayPath, findPolicy } from "../policy-file.js";

interface Flags {
  readonly check?: boolean;
  readonly json?: boolean;
}

interface Formatted {
  readonly input: SourceText;
  /** The input's text, if that does not parse. */
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** They hold other people's files, or another checkout's. */
const SKIPPED_FOLDERS = /(?:^|[\\/])(?:node_modules|\.git|\.claude[\\/]worktrees)$/;

export function register(program: Command): void {
  program
    .command("fmt")
    .summary("format policies")
    .description("Format policies in place, with the project's prettier configuration.")
    .argument(
      "[files...]",
      "files, folders, or - for standard input (default: the nearest .claude/ with a policy, else .)",
    )
    .option("--check", "write nothing, and fail if a file is not formatted")
    .option("--json", "report as JSON")
    .addHelpText("after", examples("permc fmt", "permc fmt --check policies/", "permc fmt - < draft.perm"))
    .action(action(run));
}

async function run(given: readonly string[], { check, json }: Flags): Promise<number> {
  const isPiped = given.includes(STANDARD_INPUT);
  if (isPiped && given.length > 1) throw new UsageError("`-` cannot be given together with files");
  const results: Formatted[] = [];
  for (const path of isPiped ? given : findFiles(given)) results.push(await format(path));
  const changed = results.filter(({ input, text }) => text !== input.text);
  const diagnostics = results.flatMap((result) => result.diagnostics);
  const ok = diagnostics.length === 0 && !(check && changed.length > 0);
  if (!check && !isPiped) {
    writeFiles(
      changed.map(({ input, text }) => ({ path: input.file, text })),
      changed.map(({ input }) => ({ path: input.file, text: input.text })),
    );
  }
  const files = changed.map(({ input }) => input.file);
  const source = isPiped && ok && !check ? results[0]?.text : undefined;
  if (json) (source === undefined ? printJson : printDocument)({ ok, changed: files, source, diagnostics });
  else if (source !== undefined) process.stdout.write(source);
  else report(results, files, check);
  return ok ? EXIT.success : EXIT.failure;
}

function report(results: readonly Formatted[], changed: readonly string[], check: boolean | undefined): void {
  for (const { diagnostics, input } of results) printDiagnostics(diagnostics, [input]);
  for (const file of changed.map(printable)) {
    print(check ? `${colors.red("✗")} ${file} is not formatted` : `${colors.green("✓")} formatted ${file}`);
  }
  if (changed.length === 0 && results.every(({ diagnostics }) => diagnostics.length === 0)) {
    print(`${colors.green("✓")} ${plural(results.length, "file is", "files are")} already formatted`);
  }
}

async function format(path: string): Promise<Formatted> {
  const input = await readInput(path);
  const diagnostics = parse(input.text).problems.map(({ code, message, help, ...span }): Diagnostic => ({
    severity: "error",
    code,
    message,
    help,
    ...input.locate(span),
  }));
  if (diagnostics.length > 0) return { input, text: input.text, diagnostics };
  const options = await optionsFor(path === STANDARD_INPUT ? DEFAULT_POLICY : path);
  const text = await formatPolicy(input.text, options);
  requireReadBack(`\`${input.file}\``, () => policyContent(text), policyContent(input.text));
  return { input, text, diagnostics };
}

function optionsFor(path: string) {
  return layoutFor(resolve(path)).catch((cause: Error) => {
    throw new UsageError(`cannot read the prettier configuration for \`${path}\``, cause.message.split("\n")[0]);
  });
}

function findFiles(given: readonly string[]): string[] {
  const starts = given.length > 0 ? given : [dirname(findPolicy() ?? ".")];
  const files = starts.flatMap((path) => (existsSync(path) && statSync(path).isDirectory() ? policiesIn(path) : path));
  if (files.length > 0) return [...new Set(files.map((file) => displayPath(resolve(file))))];
  throw new UsageError(`there is no .perm file in \`${starts.join("`, `")}\``, "run `permc init` to start a policy");
}

function policiesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED_FOLDERS.test(path) ? [] : policiesIn(path);
    return entry.name.endsWith(".perm") ? [path] : [];
  });
}
