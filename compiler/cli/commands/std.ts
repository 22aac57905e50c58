import type { Command } from "commander";
import { suggest } from "../../../grammar/suggest.js";
import { nodeHost } from "../../../runtime/node.js";
import { readStd, type StdFile, stdNames } from "../../policy/std.js";
import { action, examples } from "../command.js";
import { colors, EXIT, print, printJson, UsageError } from "../output.js";

const HEADINGS = [
  ["guard", "Guards deny or ask, and allow nothing:"],
  ["convenience", "Conveniences save prompts:"],
] as const;

export function register(program: Command): void {
  program
    .command("std")
    .summary("list the standard files, or print one")
    .description("List the standard files that a policy can `use`, or print one.")
    .argument("[name]", "such as secrets or std/secrets")
    .option("--json", "print as JSON")
    .addHelpText("after", examples("permc std", "permc std git-guard"))
    .action(action(run));
}

function run(name: string | undefined, { json }: { readonly json?: boolean }): number {
  if (name === undefined)
    list(
      stdNames(nodeHost).map((each) => readStd(each, nodeHost)),
      json,
    );
  else if (json) printJson(readStd(resolveName(name), nodeHost));
  else process.stdout.write(readStd(resolveName(name), nodeHost).source);
  return EXIT.success;
}

function list(files: readonly StdFile[], json: boolean | undefined): void {
  if (json) return printJson({ files: files.map(({ name, kind, summary }) => ({ name, kind, summary })) });
  const width = Math.max(...files.map(({ name }) => name.length));
  for (const [kind, heading] of HEADINGS) {
    const lines = files.filter((it) => it.kind === kind).map((it) => `  ${it.name.padEnd(width)}  ${it.summary}`);
    print([colors.bold(heading), ...lines, ""].join("\n"));
  }
  print("Add one to a policy with `use std/NAME`, and read it with `permc std NAME`.");
}

function resolveName(given: string): string {
  const [names, name] = [stdNames(nodeHost), `std/${given.replace(/^std\//, "").replace(/\.perm$/, "")}`];
  if (names.includes(name)) return name;
  const guess = suggest(name, names);
  throw new UsageError(
    `there is no \`${name}\``,
    guess ? `did you mean \`${guess}\`?` : "`permc std` lists the standard files",
  );
}
