import { type Command, Option } from "commander";
import type { Scope } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import { nodeHost } from "../../../runtime/node.js";
import { gravestFirst } from "../../checks/index.js";
import { CHECKS } from "../../checks/list.js";
import { neverBypassed } from "../../checks/never-bypassed.js";
import { slugHelp } from "../../checks/unknown-check.js";
import { distinct } from "../../collections.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { writeGithub } from "../check/github.js";
import { inspect, type Inspection, inspectPairs } from "../check/inspect.js";
import { writeJson } from "../check/json.js";
import { repair } from "../check/repair.js";
import { writeSarif } from "../check/sarif.js";
import { namedTarget, projectTarget, type Target } from "../check/targets.js";
import { writeText } from "../check/text.js";
import { action, examples, scopeOption } from "../command.js";
import { EXIT, UsageError } from "../output.js";

const WRITERS = { text: writeText, json: writeJson, github: writeGithub, sarif: writeSarif };

interface Flags {
  readonly format: keyof typeof WRITERS;
  readonly fix?: boolean;
  readonly strict?: boolean;
  readonly verbose?: boolean;
  readonly ignore?: readonly string[];
  readonly scope?: Scope;
}

export function register(program: Command): void {
  program
    .command("check")
    .summary("find rules that do nothing, or not what was meant")
    .description(
      "Find mistakes in policies and in Claude Code's settings files: errors, rules that do nothing or more than was meant, and `never` statements that do not hold.",
    )
    .argument("[files...]", "default: the nearest policy and every settings file that applies here, together")
    .option("--fix", "repair what can be repaired without allowing more")
    .option("--strict", "fail on warnings too")
    .option("--verbose", "show every finding, information included")
    .option("--ignore <checks>", "leave out these checks (separated by commas; may repeat)", addSlugs)
    .addOption(scopeOption("the scope of the named files (default: by each file's name and place)"))
    .addOption(new Option("--format <format>", "how to report").choices(Object.keys(WRITERS)).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .addHelpText(
      "after",
      examples("permc check", "permc check .claude/settings.json --fix", "permc check --strict --format github"),
    )
    .action(action(run));
}

function addSlugs(list: string, earlier: readonly string[] = []): string[] {
  const known = CHECKS.map(({ slug }) => slug);
  const slugs = list.split(",").map((slug) => slug.trim());
  const unknown = slugs.find((slug) => !known.includes(slug));
  if (unknown !== undefined) throw new UsageError(`there is no check \`${unknown}\``, slugHelp(unknown, known));
  return [...earlier, ...slugs];
}

function run(files: readonly string[], { format, fix, strict, verbose = false, ignore = [], scope }: Flags): number {
  if (scope && files.length === 0) throw new UsageError("--scope is about the files that you name, and none is named");
  const targets = files.length > 0 ? files.map((file) => namedTarget(file, scope)) : [projectTarget()];
  const inspectWith = (host: SystemHost) => inspectAll(targets, ignore, host);
  const { inspection, fixed } = fix ? repair(inspectWith) : { inspection: inspectWith(nodeHost), fixed: [] };
  if (inspection.files.length + inspection.diagnostics.length === 0)
    throw new UsageError("there is no policy and no settings file here", "name a file, or run `permc init`");
  const ok = inspection.diagnostics.every(({ severity }) => severity === "info" || (severity === "warning" && !strict));
  WRITERS[format]({ ...inspection, ok, fixed, verbose });
  return ok ? EXIT.success : EXIT.failure;
}

/** A file that several policies use is reported once. */
function inspectAll(targets: readonly Target[], ignored: readonly string[], host: SystemHost): Inspection {
  const inspections = [...targets.map((target) => inspect(target, host)), inspectPairs(targets, host)];
  const found = inspections.flatMap(({ diagnostics }) => diagnostics).filter(({ code }) => !ignored.includes(code));
  return {
    diagnostics: gravestFirst(distinct(found, keyOf)),
    files: distinct(
      inspections.flatMap(({ files }) => files),
      ({ file }) => file,
    ),
    leftAlone: inspections.flatMap(({ leftAlone = [] }) => leftAlone),
  };
}

/** One `never` can be broken by several settings files. */
function keyOf({ code, start, file, message }: Diagnostic): string {
  return `${code} ${start} ${file} ${code === neverBypassed.slug ? message : ""}`;
}
