import { type Effect, EFFECTS } from "../../../runtime/core/index.js";
import type { Reading } from "../../project/replay/history.js";
import type { Suggestion } from "../../project/replay/suggest.js";
import type { Summary } from "../../project/replay/summary.js";
import type { Tally } from "../../project/replay/tally.js";
import { plural, printable, truncate } from "../../text.js";
import { colors, paintEffect } from "../output.js";

interface Cause {
  readonly cause: string;
  readonly count: number;
  readonly example: string;
}

export interface Report extends Reading {
  readonly calls: number;
  readonly totals: Readonly<Record<Effect, number>>;
  readonly prompts: readonly Cause[];
  readonly denials: readonly Cause[];
  /** Against the current settings; absent when those are what is replayed. */
  readonly changes?: readonly { from: Effect; to: Effect; count: number; causes: readonly Cause[] }[];
}

const MOST_CAUSES = 10;
const MOST_CAUSES_OF_A_CHANGE = 5;
const LONGEST_EXAMPLE = 70;

export function toReport(reading: Reading, { totals, prompts, denials, changes }: Summary, compares: boolean): Report {
  const causesIn = (tally: Tally, most: number) =>
    tally.commonest(most).map(({ key, count, example }) => ({ cause: key, count, example }));
  const loosestFirst = [...changes.values()].sort(
    (a, b) => EFFECTS.indexOf(b.to) - EFFECTS.indexOf(a.to) || b.count - a.count,
  );
  return {
    calls: totals.allow + totals.ask + totals.deny,
    totals,
    ...reading,
    prompts: causesIn(prompts, MOST_CAUSES),
    denials: causesIn(denials, MOST_CAUSES),
    ...(compares && {
      changes: loosestFirst.map((it) => ({ ...it, causes: causesIn(it.causes, MOST_CAUSES_OF_A_CHANGE) })),
    }),
  };
}

export function renderReport(report: Report): string {
  const { calls, totals, prompts, denials, changes } = report;
  const column = (count: number) => String(count).padStart(String(calls).length + 2);
  const causeLines = (causes: readonly Cause[]) =>
    causes.map(
      (it) =>
        `${column(it.count)}  ${printable(it.cause)}  ${colors.dim(`e.g. ${printable(truncate(it.example, LONGEST_EXAMPLE))}`)}`,
    );
  const section = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? ["", colors.bold(title), ...lines] : [];
  const share = (count: number) => `${Math.round((100 * count) / Math.max(1, calls))}%`.padStart(4);
  const changeLines = changes?.flatMap(({ from, to, count, causes }) => [
    `${column(count)}  ${paintEffect(from)} → ${paintEffect(to)}`,
    ...causeLines(causes).map((line) => `    ${line}`),
  ]);
  return [
    headline(report),
    ...EFFECTS.toReversed().map((it) => `${column(totals[it])}  ${paintEffect(it, it.padEnd(5))} ${share(totals[it])}`),
    ...section("Commonest causes of prompts", causeLines(prompts)),
    ...section("Commonest causes of denials", causeLines(denials)),
    ...section(
      "Against the current settings",
      changeLines?.length === 0 ? ["  no decision changes"] : (changeLines ?? []),
    ),
  ].join("\n");
}

function headline({ calls, files, skippedLines, repeatedCalls }: Report): string {
  const notes = [
    ...(skippedLines > 0 ? [`${plural(skippedLines, "unreadable line")} skipped`] : []),
    ...(repeatedCalls > 0 ? [`${plural(repeatedCalls, "repeat")} counted once`] : []),
  ];
  return (
    colors.bold(`${plural(calls, "call")} in ${plural(files, "file")}`) +
    (notes.length > 0 ? ` (${notes.join(", ")})` : "")
  );
}

/** Valid `.perm` text, to be read and then appended to the policy. */
export function renderSuggestions(suggestions: readonly Suggestion[], { totals }: Report): string {
  if (suggestions.length === 0) return "# No narrow, safe rule would have saved a prompt.";
  const saved = suggestions.reduce((sum, { saves }) => sum + saves, 0);
  return [
    colors.dim(`# These rules would have saved ${saved} of ${plural(Math.max(saved, totals.ask), "prompt")}.`),
    ...suggestions.map(
      ({ statement, saves }) =>
        `${printable(statement)} ${colors.dim(`# ${saves > 0 ? plural(saves, "prompt") : "with a rule below"}`)}`,
    ),
  ].join("\n");
}
