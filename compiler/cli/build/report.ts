import type { Settings } from "../../../runtime/targets/claude/settings.js";
import { describeProofs } from "../../analysis/never/invariants.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import type { Location } from "../../diagnostics/diagnostic.js";
import type { TargetReport } from "../../project/build/exports.js";
import type { Entry } from "../../project/build/merge.js";
import type { BuildPlan } from "../../project/build/plan.js";
import { isObstacle, nativeForm } from "../../targets/claude/lower/native-form.js";
import { mergeSettings } from "../../targets/claude/settings/merge.js";
import { plural, printable, truncate } from "../../text.js";
import { describeChanges } from "../changes.js";
import { colors } from "../output.js";
import { displayPath } from "../policy-file.js";

const MOST_ENTRIES = 20;
const LONGEST_STATEMENT = 90;

/** The files that a plan changes, each once. */
export function changedFiles({ changes }: BuildPlan): string[] {
  return [...new Set(changes.map(({ path }) => displayPath(path)))].sort();
}

export function describeBuild(compiled: Compiled, plan: BuildPlan, isCheck = false): string {
  const isForClaude = compiled.policy.targets.includes("claude");
  const main = isForClaude ? plan.target.settings : plan.target.hook;
  const headline = describeChanges(plan.changes) || `${printable(displayPath(main))} is up to date`;
  return [
    `${colors.green("✓")} ${headline} ${colors.dim(`(${counts(compiled)})`)}`,
    ...details(compiled, plan),
    ...(isForClaude ? [...hookOnlyLines(compiled), ...unheededLines(compiled)] : []),
    // A check has set nothing up, so it leaves no step to take.
    ...(isCheck ? [] : plan.targets.flatMap(targetLines)),
  ].join("\n");
}

export function describeDrift(compiled: Compiled, plan: BuildPlan): string {
  const stale = changedFiles(plan).map(
    (file) => `${colors.red("✗")} ${printable(file)} is out of date; run \`permc build\``,
  );
  const stray = plan.widening.length > 0 ? [`${colors.red("✗")} the settings allow more than the policy does`] : [];
  return [...stale, ...stray, ...details(compiled, plan)].join("\n");
}

function counts(compiled: Compiled): string {
  const { table, policy } = compiled;
  const { tests, invariants } = policy;
  return [
    plural(table.rules.length, "rule"),
    ...(tests.length > 0 ? [`${plural(tests.length, "test")} passed`] : []),
    ...(invariants.length > 0 ? [describeProofs(compiled)] : []),
  ].join(", ");
}

function details(compiled: Compiled, { added, removed, kept }: BuildPlan): string[] {
  const held = removed.length > 0 ? heldByHook(compiled) : undefined;
  const isMoved = ({ list, text }: Entry) => held?.has(`${list} ${text}`);
  const [moved, dropped] = [removed.filter(isMoved), removed.filter((it) => !isMoved(it))];
  const movedHeading = "The hook now holds these rules, so they leave the settings and still apply:";
  const keptHeading = `Kept ${plural(kept.length, "entry", "entries")} that the policy does not have. Add to the policy what should stay, and drop the rest with --force:`;
  return [
    ...entryLines(added, colors.green("+")),
    // What is removed is shown in full, so that nothing goes unseen.
    ...entryLines(dropped, colors.red("-"), Infinity),
    ...(moved.length > 0 ? [movedHeading, ...entryLines(moved, colors.yellow("-"), Infinity)] : []),
    ...(kept.length > 0 ? [keptHeading, ...entryLines(kept, colors.yellow("="))] : []),
  ];
}

/** The entries that the policy's rules would have if there were no hook, each as its list and its text. */
function heldByHook({ policy: { hook, rules, scope } }: Compiled): Set<string> {
  const entries = (hook?.observe === false ? rules : []).flatMap((rule) => {
    const form = nativeForm(rule, scope, false);
    return isObstacle(form) ? [] : form.map((native) => `${rule.effect} ${native}`);
  });
  return new Set(entries);
}

function entryLines(entries: readonly Entry[], mark: string, most = MOST_ENTRIES): string[] {
  const line = ({ list, text }: Entry) =>
    `  ${mark} ${(list === "additionalDirectories" ? "directory" : list).padEnd(5)} ${printable(text)}`;
  const rest = entries.length > most ? [colors.dim(`    and ${entries.length - most} more`)] : [];
  return [...entries.slice(0, most).map(line), ...rest];
}

/** The statements of which some pattern is in no rule list. */
export function hookOnlyStatements({ lowering }: Compiled): Location[] {
  return [...new Set(lowering.hookOnly.map((rule) => rule.statement))];
}

function hookOnlyLines(compiled: Compiled): string[] {
  const lines = [...groupBy(hookOnlyStatements(compiled), ({ file }) => file)].flatMap(([file, statements]) => {
    const found = compiled.files.find((it) => it.file === file);
    // The user did not write a standard file's rules and cannot change them, so they are only counted.
    if (found?.isStd)
      return `  ${colors.dim(file)}  ${plural(statements.length, "rule")}, shown by \`permc std ${file.replace(/^std\/|\.perm$/g, "")}\``;
    return statements.map(({ line, start, end }) => {
      const text = found?.source.text.slice(start, end).replaceAll(/\s+/g, " ") ?? "";
      return `  ${colors.dim(printable(`${file}:${line}`))}  ${truncate(printable(text), LONGEST_STATEMENT)}`;
    });
  });
  const heading = compiled.policy.hook?.observe
    ? "Nothing enforces these rules while the hook only observes:"
    : "Only the hook enforces these rules, so they lapse where hooks are turned off:";
  return lines.length > 0 ? [heading, ...lines] : [];
}

function targetLines({ title, native, nativeLimit, needsHook, prompts, refuses, step }: TargetReport): string[] {
  const line = (label: string, text: string | undefined) => (text ? [`  ${colors.dim(label.padEnd(8))} ${text}`] : []);
  const limit = nativeLimit && native.length > 0 ? ` (${nativeLimit})` : "";
  return [
    `${title}:`,
    ...line("native", `its own settings hold ${plural(native.length, "rule")}${limit}`),
    ...line(
      "hook",
      `only the hook holds ${plural(needsHook.length, "rule")}, and guards protected files such as the policy`,
    ),
    ...line("prompts", prompts.join("; ") && `even if the policy allows it, for ${prompts.join("; ")}`),
    ...line("denies", refuses.join("; ") && `where the policy only asks, for ${refuses.join("; ")}`),
    ...line("to do", step),
  ];
}

/** The policy's tests assume these, so Claude Code will not decide as they say. */
function unheededLines({ policy: { scope, settings } }: Compiled): string[] {
  const flatten = ({ permissions, ...others }: Settings) => ({ ...others, ...permissions });
  const heeded = flatten(mergeSettings([{ source: scope, settings }]));
  return Object.entries(flatten(settings))
    .filter(([key]) => !Object.hasOwn(heeded, key))
    .map(
      ([key, value]) =>
        `Claude Code ignores ${key} = ${printable(JSON.stringify(value))} in ${scope} settings; see \`permc check\`.`,
    );
}
