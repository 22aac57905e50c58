import type { Decision } from "../../../runtime/call.js";
import type { Rule } from "../../../runtime/core/index.js";
import { describeExample, describeSelector } from "../../analysis/describe.js";
import {
  type Cause,
  type Change,
  type ChangeKind,
  type Doubt,
  outcomeOf,
  type WaiverChange,
} from "../../analysis/diff/change.js";
import type { SettingChange } from "../../analysis/diff/settings.js";
import { mainInput } from "../../calls.js";
import { groupBy } from "../../collections.js";
import type { Report } from "../../project/diff/compare.js";
import { LOOSER } from "../../project/diff/widening.js";
import { placeOf, plural } from "../../text.js";

/** How a format sets the parts of a report. Text from the files passes through `code` and nothing else. */
export interface Style {
  code(text: string): string;
  warning(text: string): string;
  heading(title: string, isLooser: boolean): string;
  item(text: string, details: readonly string[]): string;
  /** How many items a section shows. */
  readonly most: number;
}

const TITLES: Readonly<Record<ChangeKind, string>> = {
  "newly-allowed": "Newly allowed",
  "no-longer-denied": "No longer denied",
  "no-longer-asked": "No longer asked by rule",
  "newly-denied": "Newly denied",
  "newly-asked": "Newly asked",
  "no-longer-allowed": "No longer allowed",
};

const DOUBTS: Readonly<Record<Doubt["why"], string>> = {
  "out-of-budget": "the comparison ran out of budget",
  unconfirmed: "it may match calls that the other side's rules do not, but none that was tried is decided differently",
};

const READ_ONLY = "the command needs no rule alone, but does on a line that is more than a plain list of commands";

export function renderReport(report: Report, style: Style): string {
  const section = (title: string, isLooser: boolean, items: readonly string[]) => {
    const rest = items.length > style.most ? [style.item(`and ${items.length - style.most} more`, [])] : [];
    const heading = style.heading(`${title} (${items.length})`, isLooser);
    return items.length === 0 ? [] : [[heading, ...items.slice(0, style.most), ...rest].join("\n")];
  };
  const { changes, settings, doubts, droppedInvariants, droppedUses, warnings } = report;
  return [
    ...warnings.map(({ file, message }) => style.warning(`${style.code(file)}: ${message}.`)),
    ...section(
      "No longer used",
      true,
      droppedUses.map((it) => style.item(style.code(it), [])),
    ),
    ...section(
      "No longer proved",
      true,
      droppedInvariants.map((it) => style.item(style.code(it), [])),
    ),
    ...[...groupBy(changes, ({ kind }) => kind)].flatMap(([kind, group]) =>
      section(
        TITLES[kind],
        LOOSER.includes(kind),
        group.map((change) => renderChange(change, report, style)),
      ),
    ),
    ...section(
      "Waivers",
      true,
      report.waivers.map((waiver) => renderWaiver(waiver, style)),
    ),
    ...section(
      "Settings",
      true,
      settings.map((change) => renderSetting(change, style)),
    ),
    ...section(
      "Not settled",
      true,
      doubts.map((doubt) => style.item(renderCause(doubt, style), [DOUBTS[doubt.why]])),
    ),
    summary(report),
  ].join("\n\n");
}

function renderChange(change: Change, report: Report, style: Style): string {
  const { before, after, mode, causes } = change;
  const call = style.code(`${describeExample(change)}${mode === report.mode ? "" : ` in ${mode}`}`);
  const isCause = (rule: Rule) => causes.some((it) => it.rule.native === rule.native && it.rule.effect === rule.effect);
  const other = (label: string, { rule }: Decision) =>
    rule && !isCause(rule) ? [`${label} ${renderRule(rule, style)}`] : [];
  return style.item(`${call}: ${decisionWord(before)} → ${decisionWord(after)}`, [
    ...causes.map((cause) => renderCause(cause, style)),
    ...other("was decided by", before),
    ...other("now decided by", after),
    ...(mainInput(change.call)?.includes("\n") ? [READ_ONLY] : []),
  ]);
}

function decisionWord(decision: Decision): string {
  if (decision.classifier) return "classifier";
  return outcomeOf(decision) === "unlisted" ? `${decision.decision} (no rule)` : decision.decision;
}

function renderCause({ edit, rule, isReworded, clauses }: Cause, style: Style): string {
  const verb = isReworded ? (edit === "added" ? "widened" : "narrowed") : edit;
  return `${verb} ${renderRule(rule, style, clauses)}`;
}

function renderRule(rule: Rule, style: Style, clauses?: string): string {
  return `${rule.effect} ${style.code(clauses ? `${rule.native} ${clauses}` : rule.native)} at ${style.code(placeOf(rule))}`;
}

function renderWaiver(waiver: WaiverChange, style: Style): string {
  const { edit, from, by, until, because } = waiver;
  const owner = by === undefined ? "no owner" : `by ${style.code(by)}`;
  const date = until === undefined ? "no end date" : `until ${style.code(until)}`;
  const details = [`${owner}, ${date}, because ${style.code(because)}`];
  return style.item(`${edit} ${style.code(`waive ${describeSelector(waiver)} from ${from}`)}`, details);
}

function renderSetting({ name, before, after }: SettingChange, style: Style): string {
  const value = (it: unknown) =>
    it === undefined ? "not set" : style.code(typeof it === "string" ? it : JSON.stringify(it));
  return style.item(`${style.code(name)}: ${value(before)} → ${value(after)}`, []);
}

function summary({ equivalent, changes, waivers, settings, droppedInvariants }: Report): string {
  if (equivalent && droppedInvariants.length > 0) return "Both sides decide every call alike, but less is proved.";
  if (equivalent) return "Equivalent: both sides decide every call alike.";
  const count = changes.length + waivers.length + settings.length;
  return count === 0 ? "No difference was found, but equivalence is not proved." : `${plural(count, "difference")}.`;
}
