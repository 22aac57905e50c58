import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Scope } from "../../../runtime/core/index.js";
import { tablePath } from "../../project/build/target.js";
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
    .summary("test a policy and write each agent's settings")
    .description(
      "Run a policy's tests and prove its `never` statements. If all pass, write the settings of each coding agent that it names. The compiled policy (.table.json) and any hook (.hook.cjs) go beside the policy.",
    )
    .argument("[policy]", "default: the nearest .claude/policy.perm")
    .addOption(scopeOption("whose settings to write (default: project, or local for NAME.local.perm)"))
    .option("--out <file>", "write the settings there; with -, print them and write nothing")
    .addOption(
      new Option("--bundle <dir>", "with --scope managed: write every file to deploy, for each platform").conflicts(
        "out",
      ),
    )
    .option("--check", "write nothing, and fail if the files differ from the policy")
    .addOption(new Option("--watch", "build again on every change").conflicts("check"))
    .option("--force", "also remove rules and permission settings that were added by hand")
    .option("--strict", "fail on warnings too")
    .option("--json", "report as JSON")
    .addHelpText(
      "after",
      examples("permc build", "permc build --check", "permc build baseline.perm --scope managed --bundle out"),
    )
    .action(action(run));
}

function run(given: string | undefined, flags: Flags): number {
  const path = requirePolicy(given);
  if (flags.bundle !== undefined && (flags.scope !== "managed" || flags.bundle === ""))
    throw new UsageError("--bundle needs a folder, and `--scope managed`");
  if (flags.out === "-" && flags.check) throw new UsageError("--check needs a file to compare with, not `--out -`");
  if (flags.out !== undefined && resolve(flags.out) === tablePath(path)) {
    throw new UsageError("--out names the policy's table", "give the path of a settings file");
  }
  const compile = () => compileFile(path, flags.scope);
  if (!flags.watch) return runBuild(compile(), flags);
  watch(path, compile, (compilation) => runBuild(compilation, flags));
  return EXIT.success;
}
