import { existsSync, statSync } from "node:fs";
import { type Command, Option } from "commander";
import { nodeHost } from "../../../runtime/node.js";
import type { Compiled } from "../../compile.js";
import { findFiles } from "../../find-files.js";
import { rotatedLog } from "../../log/log.js";
import { planExtension } from "../../project/adoption/extend.js";
import { type Proposal, Refusal } from "../../project/adoption/outcome.js";
import { writeFiles } from "../../project/build/write-files.js";
import { forEachCall, type PlacedCall, type Reading } from "../../project/replay/history.js";
import { isWithin, Judge } from "../../project/replay/judge.js";
import { chooseSuggestions, Savings, type Suggestion } from "../../project/replay/suggest.js";
import { Summary } from "../../project/replay/summary.js";
import { SourceText } from "../../source-text.js";
import { TARGETS } from "../../targets/registry.js";
import { describeWriting, filesOf, refuse } from "../adoption/print.js";
import { action, examples } from "../command.js";
import { EXIT, print, printError, printJson, UsageError } from "../output.js";
import { withProgress } from "../replay/progress.js";
import { renderReport, renderSuggestions, toReport } from "../replay/report.js";
import { openSession, openSettings, type Session, type SessionFlags, withSessionFlags } from "../session.js";

interface Flags extends SessionFlags {
  readonly here?: boolean;
  readonly suggest?: boolean;
  readonly apply?: boolean;
  readonly json?: boolean;
}

const NAME_HISTORY = "name a transcript, a folder of them, or the hook's log";

type Pass = (label: string, sink: { add(call: PlacedCall): void }) => Promise<Reading>;

export function register(program: Command): void {
  const command = program
    .command("replay")
    .summary("show how a policy would decide past sessions' calls")
    .description(
      "Show how a policy would decide the calls in an agent's saved sessions (transcripts) or in the hook's log. Nothing is run or sent.",
    )
    .argument(
      "[paths...]",
      "files, or folders of .jsonl files (default: the saved sessions of --target, or of the policy's agents)",
    );
  withSessionFlags(command)
    .option("--here", "only the calls that were made in this project")
    .option("--suggest", "print the narrow rules that would have saved the most prompts")
    .addOption(new Option("--apply", "add the suggested rules to the policy, and build").implies({ suggest: true }))
    .option("--json", "report as JSON")
    .addHelpText(
      "after",
      examples("permc replay --here", "permc replay --here --suggest", "permc replay --here --apply"),
    )
    .action(action(run));
}

async function run(given: readonly string[], flags: Flags): Promise<number> {
  const session = openSession(flags);
  if (!session) return EXIT.failure;
  const { table, root, options, compiled } = session;
  if (flags.suggest && !compiled)
    throw new UsageError("--suggest needs a policy to add to", "run `permc init` to start one");
  const paths = findHistory(given.length > 0 ? given : transcriptFolders(flags.target, compiled?.policy.targets));
  const isWanted = ({ cwd = root }: PlacedCall) => !flags.here || isWithin(root, cwd);
  const pass: Pass = (label, sink) =>
    withProgress(label, paths, (progress) => forEachCall(paths, (call) => isWanted(call) && sink.add(call), progress));

  // The current settings are Claude Code's.
  const hasSettings = compiled?.policy.targets.includes("claude");
  const current = hasSettings ? new Judge(openSettings({ ...options, cwd: root }).table, root, options) : undefined;
  const summary = new Summary(new Judge(table, root, options), current);
  const report = toReport(await pass("reading", summary), summary, current !== undefined);
  const suggestions = flags.suggest && compiled ? await suggest(summary, compiled, session, pass) : undefined;
  const proposal = flags.apply && compiled && suggestions?.length ? planSuggestions(suggestions, compiled) : undefined;
  if (proposal instanceof Refusal) return refuse(proposal, "replay", flags.json);
  if (proposal) writeFiles(proposal.changes, proposal.basis);
  if (flags.json) printJson({ ...report, suggestions, changedFiles: proposal && filesOf(proposal) });
  else if (!suggestions) print(renderReport(report));
  else {
    printError(`${renderReport(report)}\n`);
    print(renderSuggestions(suggestions, report));
    if (proposal) printError(describeWriting(proposal, true));
  }
  return EXIT.success;
}

function planSuggestions(suggestions: readonly Suggestion[], { files }: Compiled): Proposal | Refusal {
  const lines = ["# Suggested by `permc replay`.", ...suggestions.map(({ statement }) => statement), ""];
  return planExtension(files.at(-1)?.source ?? new SourceText("", ""), lines.join("\n"));
}

/** Those of the named target if its sessions can be read, and otherwise those of the policy's targets. */
function transcriptFolders(named: string | undefined, ofPolicy: readonly string[] = ["claude"]): string[] {
  const own = TARGETS.filter(({ name, transcripts }) => name === named && transcripts);
  const targets = own.length > 0 ? own : TARGETS.filter(({ name }) => ofPolicy.includes(name));
  const folders = targets.flatMap(({ transcripts }) => transcripts?.folder(nodeHost) ?? []);
  const found = folders.filter((folder) => existsSync(folder));
  if (found.length > 0) return found;
  const cause =
    folders.length > 0
      ? `there is no ${folders.map((folder) => `\`${folder}\``).join(" or ")}`
      : `permc cannot read those of ${targets.map(({ title }) => title).join(" or ")}`;
  throw new UsageError(`there are no past sessions to replay: ${cause}`, NAME_HISTORY);
}

function findHistory(places: readonly string[]): string[] {
  const files = places.flatMap((place) => {
    if (!existsSync(place)) throw new UsageError(`there is no \`${place}\``, NAME_HISTORY);
    return statSync(place).isDirectory() ? findFiles(place, ".jsonl") : place;
  });
  return [...new Set(files.flatMap((file) => (existsSync(rotatedLog(file)) ? [rotatedLog(file), file] : file)))];
}

async function suggest(
  { wants }: Summary,
  compiled: Compiled,
  { root, options }: Session,
  pass: Pass,
): Promise<Suggestion[]> {
  const { statements, table } = chooseSuggestions(wants, compiled);
  const savings = new Savings(statements, new Judge(compiled.table, root, options), new Judge(table, root, options));
  if (statements.length > 0) await pass("counting", savings);
  return savings.needed();
}
