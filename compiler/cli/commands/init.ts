import { lstatSync } from "node:fs";
import { type Command, Option } from "commander";
import { nodeHost } from "../../../runtime/node.js";
import { excludeFromGit } from "../../log/git-exclude.js";
import { DEFAULT_POLICY } from "../../project-root.js";
import { planInit, type Start, type StdChoice } from "../../project/adoption/init.js";
import { Refusal } from "../../project/adoption/outcome.js";
import { StaleError, writeFiles } from "../../project/build/write-files.js";
import { TARGETS, targetsUsedIn } from "../../targets/registry.js";
import { printable } from "../../text.js";
import { describeDone, describeStart, startAsJson } from "../adoption/init-report.js";
import { type Accepted, acceptOption, ask, chooserFor, describeOffers } from "../adoption/offers.js";
import { describeWriting, refuse } from "../adoption/print.js";
import { action, examples } from "../command.js";
import { EXIT, print, printDiagnostics, printJson, UsageError } from "../output.js";

interface Flags {
  readonly std: StdChoice;
  readonly hook: boolean;
  readonly use?: readonly string[];
  readonly target?: readonly string[];
  readonly accept?: Accepted;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

export function register(program: Command): void {
  program
    .command("init")
    .summary("turn this project's settings into a policy, and build it")
    .description(
      "Write .claude/policy.perm from this folder's Claude Code settings and saved approvals, if it has any, and build it. " +
        "The policy also gets std/dev, which allows everyday development, std/guard, which stops dangerous commands, and the hook, a script that the agent runs before each call. " +
        "Changes to your own rules that would alter a decision are listed as offers, and made only if you accept them.",
    )
    .option(
      "--no-hook",
      "use no hook: only the agent's own rules, with standard files for this project's languages and tools",
    )
    .addOption(
      new Option("--std <which>", "the standard files to add").choices(["all", "guards", "none"]).default("all"),
    )
    .option("--use <files...>", "also use these policy files or packages, such as a baseline")
    .addOption(
      new Option("--target <names...>", "the coding agents to build for").choices(TARGETS.map(({ name }) => name)),
    )
    .addOption(acceptOption())
    .option("-y, --yes", "on a terminal, ask nothing before writing")
    .option("--dry-run", "show what would change, and write nothing")
    .option("--json", "report as JSON")
    .addHelpText(
      "after",
      examples(
        "permc init",
        "permc init --target claude codex",
        "permc init --accept --dry-run",
        "permc init --use ../baseline.perm",
      ),
    )
    .action(action(run));
}

async function run(flags: Flags): Promise<number> {
  if (lstatSync(DEFAULT_POLICY, { throwIfNoEntry: false })) {
    throw new UsageError(`${DEFAULT_POLICY} already exists`, "edit it and run `permc build`, or run `permc tidy`");
  }
  const { std, hook, use: uses = [], accept } = flags;
  const isAsking = process.stdin.isTTY && process.stdout.isTTY && !flags.yes && !flags.json && !flags.dryRun;
  const choose = chooserFor(accept, isAsking && !accept);
  const targets = flags.target ?? (await chooseTargets(flags, isAsking));
  if (!hook && targets.some((name) => name !== "claude"))
    throw new UsageError("a target other than claude needs the hook", "leave out `--no-hook`");
  const start = await planInit(".", { std, hook, uses, targets, choose });
  if (start instanceof Refusal) return refuse(start, "init", flags.json);
  return isAsking ? interact(start, { ...flags, target: targets }) : finish(start, flags);
}

/** Claude Code, and those of the other targets whose folders are here that the user agrees to. */
async function chooseTargets({ hook, accept }: Flags, isAsking: boolean): Promise<string[]> {
  const chosen = ["claude"];
  for (const { name, title } of targetsUsedIn(".", nodeHost).filter((it) => hook && it.name !== "claude")) {
    const answer = accept === true ? "yes" : isAsking ? await ask(`Also build for ${title}? [Y]es, [n]o: `) : "no";
    if (/^(?:y|yes|)$/i.test(answer ?? "no")) chosen.push(name);
  }
  return chosen;
}

/** It writes before it reports, so that a failure is not preceded by changes that were never made. */
function finish(start: Start, { dryRun, json }: Flags): number {
  if (!dryRun) write(start);
  if (json) printJson({ ok: true, written: !dryRun, ...startAsJson(start) });
  else {
    preview(
      start,
      dryRun ? "Take them with `--accept`:" : "Take them with `permc tidy POLICY --accept [KIND]`, or edit by hand:",
    );
    print(dryRun ? describeWriting(start, false) : describeDone(start));
  }
  return EXIT.success;
}

async function interact(start: Start, flags: Flags): Promise<number> {
  preview(start, flags.accept && "Take them with `--accept`:");
  const answer = await confirm(start);
  // The offers depend on what the standard files allow, so they are made again.
  if (answer === "guards") return run({ ...flags, std: "guards", yes: start.offers.length === 0 });
  try {
    if (answer === "yes") write(start);
  } catch (failure) {
    if (failure instanceof StaleError) print(`${printable(failure.message)}, so it starts again.\n`);
    throw failure;
  }
  print(answer === "yes" ? describeDone(start) : "Nothing was written.");
  return EXIT.success;
}

function write({ changes, basis, personal }: Start): void {
  writeFiles(changes, basis);
  for (const path of new Set(personal?.changes.map((change) => change.path))) excludeFromGit(path);
}

/** Without a hint on how to take them, the offers are left out, since they have been answered one by one. */
function preview(start: Start, hint: string | undefined): void {
  printDiagnostics(start.diagnostics, [start.original]);
  const paragraphs = [describeStart(start), ...(hint ? describeOffers(start.offers, hint) : [])];
  for (const paragraph of paragraphs) if (paragraph !== "") print(paragraph);
}

/** Ending the input, or any answer that is not on offer, means no. */
async function confirm({ used }: Start): Promise<"yes" | "guards" | "no"> {
  const allowsMore = used.some(({ kind }) => kind === "convenience");
  const answer =
    (await ask(`Write the policy and build it? [Y]es, ${allowsMore ? "[g]uards only, " : ""}[n]o: `)) ?? "no";
  return /^(?:y|yes|)$/i.test(answer) ? "yes" : allowsMore && /^g/i.test(answer) ? "guards" : "no";
}
