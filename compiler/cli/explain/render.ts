import { type Call, type Step, STEPS } from "../../../runtime/call.js";
import type { Action, Rule } from "../../../runtime/core/index.js";
import type { Explanation } from "../../../runtime/engine.js";
import { effectOf, type Part } from "../../../runtime/targets/claude/finding.js";
import { nameRule } from "../../analysis/describe.js";
import { type Clauses, describeTerms } from "../../analysis/trace.js";
import { describeCall } from "../../calls.js";
import { statementOf } from "../../editor/statement.js";
import { placeOf, printable, truncate } from "../../text.js";
import { colors, paintEffect } from "../output.js";
import type { Session } from "../session.js";
import { actionLines } from "./actions.js";
import type { Advice } from "./advice.js";
import type { Difference } from "./comparison.js";

export interface Report {
  readonly call: Call;
  readonly explanation: Explanation;
  readonly actions: readonly Action[];
  readonly clauses: Clauses;
  readonly advice: Advice | undefined;
  readonly difference: Difference | undefined;
}

const LABEL_WIDTH = 9;
const LONGEST_SUBJECT = 200;
const LONGEST_PART = 48;
const MOST_RULE_LINES = 6;

export function renderExplanation(
  { call, explanation, actions, clauses, advice, difference }: Report,
  session: Session,
): string {
  const { decision, reason, rule, parts, classifier, updatedInput } = explanation;
  const subject = describeCall(call);
  return [
    colors.bold(
      paintEffect(decision, decision.toUpperCase().padEnd(LABEL_WIDTH)) + printable(truncate(subject, LONGEST_SUBJECT)),
    ),
    ...section("", underline(subject, explanation)),
    ...section("why", [printable(reason) + (classifier ? "; in auto mode the classifier decides" : "")]),
    ...section("rule", rule ? ruleLines(rule, session) : []),
    ...section("when", conditionLines(clauses)),
    ...section("waiver", waiverLines(clauses)),
    ...section("parts", parts.length > 1 ? partLines(parts, session) : []),
    // For any other call, the first line has said it all.
    ...section("does", actions.some(({ kind }) => kind === "run") ? actionLines(actions, session.root) : []),
    ...section("runs as", updatedInput ? [printable(describeCall({ ...call, input: updatedInput }))] : []),
    ...section("steps", [stepsLine(explanation, session)]),
    ...section(
      "change",
      advice ? [advice.text, ...advice.additions.map((it) => colors.cyan(`  ${printable(it)}`))] : [],
    ),
    ...section("note", difference ? differenceLines(difference) : []),
  ].join("\n");
}

function section(label: string, lines: readonly string[]): string[] {
  return lines.map((line, at) => colors.dim((at === 0 ? label : "").padEnd(LABEL_WIDTH)) + line);
}

/** Marks the command of a longer line that caused the decision. */
function underline(subject: string, { decision, parts, reason }: Explanation): string[] {
  const stopped = decision === "allow" ? [] : parts.filter(({ kind }) => effectOf(kind) !== "allow");
  const cause = stopped.find((part) => reason.startsWith(part.reason)) ?? stopped[0];
  const isShown =
    cause && cause.end < LONGEST_SUBJECT && subject.slice(cause.start, cause.end).trim() !== subject.trim();
  if (!isShown) return [];
  const width = (end: number) => printable(subject.slice(0, end)).length;
  return [" ".repeat(width(cause.start)) + paintEffect(decision, "^".repeat(width(cause.end) - width(cause.start)))];
}

function ruleLines(rule: Rule, { compiled, table }: Session): string[] {
  const heading = `${colors.bold(printable(placeOf(rule)))}  ${printable(nameRule(rule, table))}`;
  const found = statementOf(rule, compiled);
  if (!found) return [heading];
  const { statement, text } = found;
  // The reason is already on show.
  const { end } = statement.clauses.findLast(({ kind }) => kind !== "because") ?? statement.target;
  const lines = text.slice(statement.start, end).split(/\r\n?|\n/);
  const shown = lines.length > MOST_RULE_LINES ? [...lines.slice(0, MOST_RULE_LINES - 1), "…"] : lines;
  return [
    heading,
    ...shown.map((line) => colors.cyan(`  ${printable(truncate(line.replaceAll("\t", "  "), LONGEST_SUBJECT))}`)),
  ];
}

function conditionLines({ conditions }: Clauses): string[] {
  return conditions.map(({ rule, finding, holds }) => {
    const outcome = holds === undefined ? "may hold" : holds ? "holds" : "does not hold";
    return printable(`${finding}, so the condition of the ${rule.effect} rule at ${placeOf(rule)} ${outcome}`);
  });
}

function waiverLines({ waivers }: Clauses): string[] {
  return waivers.flatMap(({ rule, expired, ...waiver }) => [
    `${colors.bold(printable(`${waiver.file}:${waiver.line}`))}  ${printable(`${expired ? "no longer lifts" : "lifts"} the ${rule.effect} rule at ${placeOf(rule)}`)}`,
    printable(`  ${describeTerms(waiver)}`),
  ]);
}

function partLines(parts: readonly Part[], { table }: Session): string[] {
  const texts = parts.map(({ text }) => truncate(printable(text), LONGEST_PART));
  const width = texts.reduce((most, { length }) => Math.max(most, length), 0);
  return parts.map(({ kind, rule, reason }, at) => {
    const grounds = rule ? `${nameRule(rule, table)}  ${placeOf(rule)}` : reason;
    return `${paintEffect(effectOf(kind), effectOf(kind).padEnd(5))}  ${texts[at]?.padEnd(width)}  ${colors.dim(printable(grounds))}`;
  });
}

type StepOutcome = "passed" | "decided" | "not reached";

export function traceSteps({ step: deciding }: Explanation): { step: Step; outcome: StepOutcome }[] {
  const last = STEPS.indexOf(deciding);
  return STEPS.map((step, at) => ({ step, outcome: at < last ? "passed" : at === last ? "decided" : "not reached" }));
}

function stepsLine(explanation: Explanation, { compiled }: Session): string {
  const steps = traceSteps(explanation).map(({ step, outcome }) =>
    outcome === "decided"
      ? colors.bold(paintEffect(explanation.decision, `[${step}]`))
      : outcome === "passed"
        ? step
        : colors.dim(step),
  );
  return `${steps.join(colors.dim(" → "))}  ${colors.dim(`(${explanation.mode} mode${compiled ? "" : ", from the settings files"})`)}`;
}

function differenceLines({ decision, cause }: Difference): string[] {
  return [`Claude Code would ${colors.bold(paintEffect(decision))} here: ${printable(cause)}`];
}
