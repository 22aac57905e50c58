import type { Command } from "commander";
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { settingsPath } from "../../emit/places.js";
import type { Compiled } from "../../compile.js";
import { findFiles } from "../../find-files.js";
import { forEachCall, type PlacedCall, type Reading } from "../../replay/history.js";
import { isWithin, Judge } from "../../replay/judge.js";
import { chooseSuggestions, Savings, type Suggestion } from "../../replay/suggest.js";
import { Summary } from "../../replay/summary.js";
import { action, examples } from "../command.js";
import { EXIT, print, printError, printJson, UsageError } from "../output.js";
import { withProgress } from "../replay/progress.js";
import { renderReport, renderSuggestions, toReport } from "../replay/report.js";
import { openSession, openSettings, type Session, type SessionFlags, withSessionFlags } from "../session.js";

interface Flags extends SessionFlags {
  readonly here?: boolean;
  readonly suggest?: boolean;
  readonly json?: boolean;
}

type Pass = (label: string, sink: { add(call: PlacedCall): void }) => Promise<Reading>;

export function register(program: Command): void {
  const command = program
    .command("replay")
    .summary("put past sessions' calls to a policy")
    .description(
      "Show how a policy would decide the calls in transcripts or in the hook's log. Nothing is run or sent.",
    )
    .argument("[paths...]", "files, or folders of .jsonl files (default: all of ~/.claude/projects)");
  withSessionFlags(command)
    .option("--here", "only the calls that were made in this project")
    .option("--suggest", "print the narrow rules that would have saved the most prompts")
    .option("--json", "report as JSON")
    .addHelpText("after", examples("permc replay --here", "permc replay --here --suggest"))
    .action(action(run));
}

async function run(given: readonly string[], flags: Flags): Promise<number> {
  const session = openSession(flags);
  if (!session) return EXIT.failure;
  const { table, root, options, compiled } = session;
  if (flags.suggest && !compiled)
    throw new UsageError("--suggest needs a policy to add to", "run `permc init` to start one");
  const paths = findHistory(given);
  const isWanted = ({ cwd = root }: PlacedCall) => !flags.here || isWithin(root, cwd);
  const pass: Pass = (label, sink) =>
    withProgress(label, paths, (progress) => forEachCall(paths, (call) => isWanted(call) && sink.add(call), progress));

  const current = compiled && new Judge(openSettings({ ...options, cwd: root }).table, root, options);
  const summary = new Summary(new Judge(table, root, options), current);
  const report = toReport(await pass("reading", summary), summary, current !== undefined);
  const suggestions = flags.suggest && compiled ? await suggest(summary, compiled, session, pass) : undefined;
  if (flags.json) printJson({ ...report, suggestions });
  else if (!suggestions) print(renderReport(report));
  else {
    printError(`${renderReport(report)}\n`);
    print(renderSuggestions(suggestions, report));
  }
  return EXIT.success;
}

function findHistory(given: readonly string[]): string[] {
  const places = given.length > 0 ? given : [join(dirname(settingsPath("user", "")), "projects")];
  return places.flatMap((place) => {
    if (!existsSync(place))
      throw new UsageError(`there is no \`${place}\``, "name a transcript, a folder of them, or the hook's log");
    return statSync(place).isDirectory() ? findFiles(place, ".jsonl") : place;
  });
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
