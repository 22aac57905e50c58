import type { Rule } from "../../runtime/call.js";
import type { Candidate } from "../../runtime/table/candidate.js";
import type { Row, RowsByPrefix } from "../../runtime/table/format.js";
import { RowIndex } from "../../runtime/table/row-index.js";
import { groupBy } from "../collections.js";
import type { Draft } from "./draft.js";
import { fileRows } from "./file-rows.js";

/** To try every row against every other would be quadratic, and a row that is left in does no harm. */
const MOST_TRIED = 16;

/**
 * Drops the rows of one bucket that change no decision and no reason. The earliest matching rule is the one reported,
 * so a row can go if another covers it and is either earlier, or later with only the same reason in between.
 */
export function mergeRows(drafts: readonly Draft[], rules: readonly Rule[], isPath: boolean): Draft[] {
  const distinct = withoutDuplicates(drafts);
  const index = new RowIndex(thinned(fileRows(distinct)), isPath);
  const runs = reasonRuns(distinct, rules);
  const dropped = new Set<number>();
  const covers = (other: Candidate, { row, samples }: Draft) =>
    other.rule !== row.rule &&
    !dropped.has(other.rule) &&
    (runs.get(other.rule) ?? 0) <= (runs.get(row.rule) ?? 0) &&
    // The client gives each form powers of its own, and drops broad rules in `auto`.
    other.form === row.form &&
    (!other.broad || row.broad === true) &&
    other.list === undefined &&
    samples.every((sample) => other.matches(sample));
  // Latest first, so that of two rows that cover each other the earlier stays.
  for (const draft of distinct.toReversed()) {
    const [first, ...others] = draft.samples.map((sample) => index.candidates(sample).slice(0, MOST_TRIED));
    const shared = first?.filter((other) => others.every((candidates) => candidates.includes(other)));
    if (shared?.some((other) => covers(other, draft))) dropped.add(draft.row.rule);
  }
  return distinct.filter(({ row }) => !dropped.has(row.rule));
}

/** Keeps the first rows of those that neither prefix nor needle tells apart. */
function thinned(byPrefix: RowsByPrefix): RowsByPrefix {
  const thin = (rows: readonly Row[]) =>
    rows.length <= MOST_TRIED
      ? rows
      : [...groupBy(rows, ({ needle }) => needle).values()].flatMap((alike) => alike.slice(0, MOST_TRIED));
  return Object.fromEntries(Object.entries(byPrefix).map(([prefix, rows]) => [prefix, thin(rows)]));
}

function withoutDuplicates(drafts: readonly Draft[]): Draft[] {
  const seen = new Set<string>();
  return drafts.filter(({ row }) => {
    // Among negations a repeat can matter: it takes back the one between.
    if (row.list !== undefined) return true;
    const key = `${row.form} ${row.regex}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** Numbers each stretch of consecutive rows with one reason and one source. */
function reasonRuns(drafts: readonly Draft[], rules: readonly Rule[]): Map<number, number> {
  const runs = new Map<number, number>();
  let run = 0;
  let previous: Rule | undefined;
  for (const { row } of drafts) {
    const rule = rules[row.rule];
    if (rule?.reason !== previous?.reason || rule?.source !== previous?.source) run++;
    previous = rule;
    runs.set(row.rule, run);
  }
  return runs;
}
