import { type Command, Option } from "commander";
import { lstatSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { planInit, type Start, type StdChoice } from "../../adoption/init.js";
import { Refusal } from "../../adoption/outcome.js";
import { writeFiles } from "../../build/write-files.js";
import { DEFAULT_POLICY } from "../../project.js";
import { describeDone, describeStart, startAsJson } from "../adoption/init-report.js";
import { describeWriting, printGuarded, refuse } from "../adoption/print.js";
import { action, examples } from "../command.js";
import { EXIT, print, printJson, UsageError } from "../output.js";

interface Flags {
  readonly std: StdChoice;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

export function register(program: Command): void {
  program
    .command("init")
    .summary("start a policy from the settings and the stack here")
    .description(
      "Import this folder's settings into a new policy, add the standard files that fit its stack, and build.",
    )
    .addOption(
      new Option("--std <which>", "the standard files to add").choices(["all", "guards", "none"]).default("all"),
    )
    .option("-y, --yes", "on a terminal, do not ask before writing")
    .option("--dry-run", "show what would change, and write nothing")
    .option("--json", "report as JSON")
    .addHelpText("after", examples("permc init", "permc init --std guards --dry-run"))
    .action(action(run));
}

async function run(flags: Flags): Promise<number> {
  if (lstatSync(DEFAULT_POLICY, { throwIfNoEntry: false })) {
    throw new UsageError(`${DEFAULT_POLICY} already exists`, "edit it and run `permc build`, or run `permc adopt`");
  }
  const start = planInit(".", flags.std);
  if (start instanceof Refusal) return refuse(start, "init", flags.json);
  const isAsking = process.stdin.isTTY && process.stdout.isTTY && !flags.yes && !flags.json && !flags.dryRun;
  return isAsking ? interact(start, flags) : finish(start, flags);
}

/** It writes before it reports, so that a failure is not preceded by changes that were never made. */
function finish(start: Start, { dryRun, json }: Flags): number {
  if (!dryRun) writeFiles(start.changes);
  if (json) printJson({ ok: true, written: !dryRun, ...startAsJson(start) });
  else {
    preview(start);
    print(dryRun ? describeWriting(start, false) : describeDone(start));
  }
  return EXIT.success;
}

async function interact(start: Start, flags: Flags): Promise<number> {
  preview(start);
  const answer = await confirm(start);
  if (answer === "guards") return run({ ...flags, std: "guards", yes: true });
  if (answer === "yes") writeFiles(start.changes);
  print(answer === "yes" ? describeDone(start) : "Nothing was written.");
  return EXIT.success;
}

function preview(start: Start): void {
  printGuarded(start.diagnostics, [start.original]);
  const description = describeStart(start);
  if (description !== "") print(description);
}

/** Ending the input, or any answer that is not on offer, means no. */
async function confirm({ used }: Start): Promise<"yes" | "guards" | "no"> {
  const allowsMore = used.some(({ kind }) => kind === "convenience");
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("no")));
  const asked = terminal.question(`Write the policy and build it? [Y]es, ${allowsMore ? "[g]uards only, " : ""}[n]o: `);
  const answer = (await Promise.race([asked.catch(() => "no"), closed])).trim();
  terminal.close();
  return /^(?:y|yes|)$/i.test(answer) ? "yes" : allowsMore && /^g/i.test(answer) ? "guards" : "no";
}
