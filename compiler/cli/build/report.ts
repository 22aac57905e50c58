import type { Settings } from "../../../runtime/table/format.js";
import type { Entry } from "../../build/merge.js";
import type { BuildPlan } from "../../build/plan.js";
import type { Compiled } from "../../compile.js";
import type { Location } from "../../diagnostics/diagnostic.js";
import { mergeSettings } from "../../native/settings/merge.js";
import { plural, printable, showable, truncate } from "../../text.js";
import { colors } from "../output.js";
import { displayPath } from "../policy-file.js";

const MOST_ENTRIES = 20;
const LONGEST_STATEMENT = 90;

/** The files that a plan changes, each once. */
export function changedFiles({ changes }: BuildPlan): string[] {
  return [...new Set(changes.map(({ path }) => displayPath(path)))].sort();
}

/** Additions by hand that widen what the policy allows. */
export function strayApprovals({ kept }: BuildPlan): Entry[] {
  return kept.filter(({ list }) => list === "allow" || list === "additionalDirectories");
}

export function describeBuild(compiled: Compiled, plan: BuildPlan): string {
  const files = changedFiles(plan).map(printable);
  const headline =
    files.length > 0 ? `wrote ${files.join(", ")}` : `${printable(displayPath(plan.target.settings))} is up to date`;
  return [
    `${colors.green("✓")} ${headline} ${colors.dim(`(${counts(compiled)})`)}`,
    ...details(plan),
    ...hookOnlyLines(compiled),
    ...unheededLines(compiled),
  ].join("\n");
}

export function describeDrift(plan: BuildPlan): string {
  const stale = changedFiles(plan).map(
    (file) => `${colors.red("✗")} ${printable(file)} is out of date; run \`permc build\``,
  );
  const stray =
    strayApprovals(plan).length > 0 ? [`${colors.red("✗")} the settings allow more than the policy does`] : [];
  return [...stale, ...stray, ...details(plan)].join("\n");
}

function counts({ table, policy }: Compiled): string {
  const { tests, invariants } = policy;
  return [
    plural(table.rules.length, "rule"),
    ...(tests.length > 0 ? [`${plural(tests.length, "test")} passed`] : []),
    ...(invariants.length > 0 ? [`${plural(invariants.length, "invariant")} proved`] : []),
  ].join(", ");
}

function details({ added, removed, kept }: BuildPlan): string[] {
  const keptHeading = `Kept ${plural(kept.length, "entry", "entries")} that the policy does not have. Add to the policy what should stay, and drop the rest with --force:`;
  return [
    ...entryLines(added, colors.green("+")),
    // What is removed is shown in full, so that nothing goes unseen.
    ...entryLines(removed, colors.red("-"), Infinity),
    ...(kept.length > 0 ? [keptHeading, ...entryLines(kept, colors.yellow("="))] : []),
  ];
}

function entryLines(entries: readonly Entry[], mark: string, most = MOST_ENTRIES): string[] {
  const line = ({ list, text }: Entry) =>
    `  ${mark} ${(list === "additionalDirectories" ? "directory" : list).padEnd(5)} ${showable(text)}`;
  const rest = entries.length > most ? [colors.dim(`    and ${entries.length - most} more`)] : [];
  return [...entries.slice(0, most).map(line), ...rest];
}

/** The statements of which some pattern is in no rule list. */
export function hookOnlyStatements({ lowering }: Compiled): Location[] {
  return [...new Set(lowering.hookOnly.map((rule) => rule.statement))];
}

function hookOnlyLines(compiled: Compiled): string[] {
  const lines = hookOnlyStatements(compiled).map(({ file, line, start, end }) => {
    const text = compiled.files.find((it) => it.file === file)?.source.text.slice(start, end) ?? "";
    return `  ${colors.dim(printable(`${file}:${line}`))}  ${truncate(showable(text.replaceAll(/\s+/g, " ")), LONGEST_STATEMENT)}`;
  });
  const heading = compiled.policy.hook?.observe
    ? "Nothing enforces these rules while the hook only observes:"
    : "Only the hook enforces these rules, so they lapse where hooks are turned off:";
  return lines.length > 0 ? [heading, ...lines] : [];
}

/** The policy's tests assume these, so the client will not decide as they say. */
function unheededLines({ policy: { scope, settings } }: Compiled): string[] {
  const flatten = ({ permissions, ...others }: Settings) => ({ ...others, ...permissions });
  const heeded = flatten(mergeSettings([{ source: scope, settings }]));
  return Object.entries(flatten(settings))
    .filter(([key]) => !Object.hasOwn(heeded, key))
    .map(
      ([key, value]) =>
        `The client ignores ${key} = ${printable(JSON.stringify(value))} in ${scope} settings; see \`permc check\`.`,
    );
}
