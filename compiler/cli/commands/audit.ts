import { statSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Command, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import type { SystemHost } from "../../../runtime/host.js";
import { nodeHost } from "../../../runtime/node.js";
import { findDeadGuards } from "../../checks/dead-guards.js";
import { type Compiled, isCompiled } from "../../compile.js";
import { MOST_FILE_BYTES } from "../../limits.js";
import { policyHash } from "../../log/provenance.js";
import { Auditor } from "../../project/audit/audit.js";
import { Baseline } from "../../project/audit/baseline.js";
import { printable } from "../../text.js";
import { type AuditedRepository, renderMarkdown, renderText, summarize } from "../audit/report.js";
import { action, examples } from "../command.js";
import { errorColors, EXIT, print, printJson, UsageError } from "../output.js";
import { compileFile, printPolicyDiagnostics } from "../policy-file.js";

interface Flags {
  readonly baseline: string;
  readonly format: "text" | "markdown" | "json";
}

export function register(program: Command): void {
  program
    .command("audit")
    .summary("check repositories against a shared policy")
    .description(
      "Check that each repository's settings are at least as strict as a shared policy, the baseline: its deny rules, ask rules and `never` statements must all hold. A repository need not use permc. " +
        "Nothing in a repository is run. Exit 1 if one falls short.",
    )
    .argument("<dir...>", "the folders in which coding agents start")
    .requiredOption("--baseline <file>", "the policy that each must meet")
    .addOption(new Option("--format <format>", "how to report").choices(["text", "json", "markdown"]).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .addHelpText(
      "after",
      examples(
        "permc audit --baseline baseline.perm repos/*/",
        "permc audit --baseline baseline.perm repos/*/ --format markdown > audit.md",
      ),
    )
    .action(action(run));
}

async function run(directories: readonly string[], { baseline, format }: Flags): Promise<number> {
  const compiled = compileBaseline(baseline);
  const auditor = new Auditor(new Baseline(compiled), plainFilesOnly(nodeHost));
  const paths = [...new Map(directories.map((path) => [resolve(path), path]))];
  const repositories: AuditedRepository[] = [];
  let short = 0;
  for (const [at, [root, path]] of paths.entries()) {
    showProgress(`Auditing ${at + 1} of ${paths.length}: ${printable(path)}`);
    const repository = { path, ...auditor.audit(root) };
    showProgress("");
    if (!repository.ok) short++;
    if (format === "text") print(renderText(repository));
    else repositories.push(repository);
    // Lets the output drain.
    await setImmediate();
  }
  const date = new Date().toISOString().slice(0, 10);
  const heading = { baseline, baselineHash: policyHash(compiled.table), date, permc: manifest.version };
  if (format === "json") printJson({ ok: short === 0, ...heading, repositories });
  else print(format === "markdown" ? renderMarkdown(heading, repositories) : `\n${summarize(paths.length, short)}`);
  return short === 0 ? EXIT.success : EXIT.failure;
}

/** A baseline that sets what only an administrator can is read as a managed policy. */
function compileBaseline(path: string): Compiled {
  const asProject = compileFile(path, "project");
  const compilation = isCompiled(asProject) ? asProject : compileFile(path, "managed");
  const errors = isCompiled(compilation) ? findDeadGuards(compilation) : asProject.diagnostics;
  if (!isCompiled(compilation) || errors.length > 0) {
    printPolicyDiagnostics(compilation, errors);
    throw new UsageError("the baseline has errors, so nothing was audited", "mend them, and run the audit again");
  }
  const { rules, invariants, settings } = compilation.policy;
  const hasSettings = Object.keys({ ...settings.permissions, ...settings.keys }).length > 0;
  if (hasSettings || invariants.length > 0 || rules.some(({ effect }) => effect !== "allow")) return compilation;
  throw new UsageError("the baseline demands nothing", "give it a `deny`, an `ask` or a `never`");
}

/** A repository may hold a pipe or a huge file where a settings file belongs. */
function plainFilesOnly(host: SystemHost): SystemHost {
  const checked = (path: string) => {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a plain file");
    if (stats.size > MOST_FILE_BYTES)
      throw new Error(`it is over the limit of ${MOST_FILE_BYTES.toLocaleString("en")} bytes`);
    return path;
  };
  return {
    ...host,
    readFile: (path) => host.readFile(checked(path)),
    readExactly: (path, mostBytes) => host.readExactly(checked(path), mostBytes),
  };
}

/** Rewrites one line of a terminal, and shows nothing elsewhere. */
function showProgress(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r\u001b[K${errorColors.dim(text.slice(0, (stderr.columns || 80) - 1))}`);
}
