import { type Command, Option } from "commander";
import { resolve } from "node:path";
import type { Scope } from "../../../runtime/table/format.js";
import { tablePath } from "../../build/target.js";
import { type BuildFlags, runBuild } from "../build/run.js";
import { watch } from "../build/watch.js";
import { action, examples, scopeOption } from "../command.js";
import { EXIT, UsageError } from "../output.js";
import { compileFile, requirePolicy } from "../policy-file.js";

interface Flags extends BuildFlags {
  readonly scope?: Scope;
  readonly watch?: boolean;
}

export function register(program: Command): void {
  program
    .command("build")
    .summary("test a policy and write its settings")
    .description("Run a policy's tests and proofs, then write the settings file and, beside the policy, its table.")
    .argument("[policy]", "default: the nearest .claude/policy.perm")
    .addOption(scopeOption("whose settings to write (default: project, or local for NAME.local.perm)"))
    .option("--out <file>", "write the settings there; with -, print them and write nothing")
    .option("--check", "write nothing, and fail if the files differ from the policy")
    .addOption(new Option("--watch", "build again on every change").conflicts("check"))
    .option("--force", "drop rules, and replace values, that no build wrote")
    .option("--strict", "fail on warnings too")
    .option("--json", "report as JSON")
    .addHelpText(
      "after",
      examples("permc build", "permc build --check", "permc build baseline.perm --scope managed --out -"),
    )
    .action(action(run));
}

function run(given: string | undefined, flags: Flags): number {
  const path = requirePolicy(given);
  if (flags.out === "-" && flags.check) throw new UsageError("--check needs a file to compare with, not `--out -`");
  if (flags.out !== undefined && resolve(flags.out) === tablePath(path)) {
    throw new UsageError("--out names the policy's table", "give the path of a settings file");
  }
  const compile = () => compileFile(path, flags.scope);
  if (!flags.watch) return runBuild(compile(), flags);
  watch(path, compile, (compilation) => runBuild(compilation, flags));
  return EXIT.success;
}
