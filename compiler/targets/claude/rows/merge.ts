import type { Rule } from "../../../../runtime/core/index.js";
import type { Candidate } from "../../../../runtime/targets/claude/rows/candidate.js";
import type { Row, RowsByPrefix } from "../../../../runtime/targets/claude/rows/format.js";
import { RowIndex } from "../../../../runtime/targets/claude/rows/row-index.js";
import { groupBy } from "../../../collections.js";
import { type PendingRow, groupByPrefix } from "./pending-row.js";

/** To try every row against every other would be quadratic, and a row that is left in does no harm. */
const MAX_TRIED = 16;

/**
 * Drops the rows of one bucket that change no decision and no reason. The earliest matching rule is the one reported,
 * so a row can go if another covers it and is either earlier, or later with only the same reason in between.
 */
export function mergeRows(rows: readonly PendingRow[], rules: readonly Rule[], isPath: boolean): PendingRow[] {
  const distinct = withoutDuplicates(rows);
  const index = new RowIndex(sampleRows(groupByPrefix(distinct)), isPath);
  const runs = reasonRuns(distinct, rules);
  const dropped = new Set<number>();
  const covers = (other: Candidate, { row, samples }: PendingRow) =>
    other.rule !== row.rule &&
    !dropped.has(other.rule) &&
    (runs.get(other.rule) ?? 0) <= (runs.get(row.rule) ?? 0) &&
    // Claude Code gives each form powers of its own, and drops broad rules in `auto`.
    other.form === row.form &&
    (!other.broad || row.broad === true) &&
    other.list === undefined &&
    samples.every((sample) => other.matches(sample));
  // Latest first, so that of two rows that cover each other the earlier stays.
  for (const pending of distinct.toReversed()) {
    const [first, ...others] = pending.samples.map((sample) => index.candidates(sample).slice(0, MAX_TRIED));
    const shared = first?.filter((other) => others.every((candidates) => candidates.includes(other)));
    if (shared?.some((other) => covers(other, pending))) dropped.add(pending.row.rule);
  }
  return distinct.filter(({ row }) => !dropped.has(row.rule));
}

/** Keeps the first rows of those that neither prefix nor needle tells apart. */
function sampleRows(byPrefix: RowsByPrefix): RowsByPrefix {
  const thin = (rows: readonly Row[]) =>
    rows.length <= MAX_TRIED
      ? rows
      : [...groupBy(rows, ({ needle }) => needle).values()].flatMap((alike) => alike.slice(0, MAX_TRIED));
  return Object.fromEntries(Object.entries(byPrefix).map(([prefix, rows]) => [prefix, thin(rows)]));
}

function withoutDuplicates(rows: readonly PendingRow[]): PendingRow[] {
  const seen = new Set<string>();
  return rows.filter(({ row }) => {
    // Among negations a repeat can matter: it takes back the one between.
    if (row.list !== undefined) return true;
    const key = `${row.form} ${row.regex}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** Numbers each stretch of consecutive rows with one reason and one source. */
function reasonRuns(rows: readonly PendingRow[], rules: readonly Rule[]): Map<number, number> {
  const runs = new Map<number, number>();
  let run = 0;
  let previous: Rule | undefined;
  for (const { row } of rows) {
    const rule = rules[row.rule];
    if (rule?.reason !== previous?.reason || rule?.source !== previous?.source) run++;
    previous = rule;
    runs.set(row.rule, run);
  }
  return runs;
}
