import type { Command } from "commander";
import type { Scope } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import { importSettings } from "../../project/import/index.js";
import { scopeOfSettings } from "../check/targets.js";
import { action, examples, scopeOption } from "../command.js";
import { readInput } from "../input.js";
import { EXIT, printDiagnostics, printDocument, printError } from "../output.js";

interface Flags {
  readonly scope?: Scope;
  readonly json?: boolean;
}

export function register(program: Command): void {
  program
    .command("import")
    .summary("print a settings file as a policy")
    .description(
      "Print a policy that makes the same decisions as a Claude Code settings file, mistakes included. No file is written. To set up a project, use `permc init`.",
    )
    .argument("<file>", "a settings file, or - for standard input")
    .addOption(scopeOption("whose settings these are (default: by the file's name and place)"))
    .option("--json", "print the policy and the diagnostics as JSON")
    .addHelpText("after", examples("permc import .claude/settings.json", "permc import ~/.claude/settings.json"))
    .action(action(run));
}

async function run(file: string, { scope = scopeOfSettings(file), json }: Flags): Promise<number> {
  const input = await readInput(file);
  const { source, diagnostics } = importSettings(input.text, nodeHost, { scope, path: input.file });
  const ok = !hasErrors(diagnostics);
  if (json) printDocument({ ok, scope, source, diagnostics });
  else {
    process.stdout.write(source);
    printDiagnostics(diagnostics, [input]);
    if (diagnostics.some(({ code }) => code === "voided-file")) printError(RECOVERED);
  }
  return ok ? EXIT.success : EXIT.failure;
}

const RECOVERED =
  "Claude Code uses nothing of this file. The policy holds the rules and comments that could be recovered:\n" +
  "read it before you build it, since its rules will then apply.";
