import { EFFECTS, type Rule } from "../../../../runtime/core/index.js";
import { type Table, TABLE_FORMAT, TABLE_VERSION } from "../../../../runtime/table/format.js";
import type { Bucket, Buckets } from "../../../../runtime/targets/claude/rows/format.js";
import { isBroad, readRule } from "../../../../runtime/targets/claude/rules/rule.js";
import type { Settings } from "../../../../runtime/targets/claude/settings.js";
import { groupBy } from "../../../collections.js";
import { mergeRows } from "./merge.js";
import { groupByPrefix, type PendingRow, rowFor } from "./pending-row.js";

/** Policies and settings files both come through here as native rules, so the table cannot drift from the export. */
export function buildTable(rules: readonly Rule[], settings: Settings): Table {
  return { format: TABLE_FORMAT, version: TABLE_VERSION, settings, rules, buckets: buildBuckets(rules) };
}

function buildBuckets(rules: readonly Rule[]): Buckets {
  const byName = [...groupBy(rules.flatMap(rowsOfRule), (pending) => pending.bucket)].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  return Object.fromEntries(byName.map(([name, rows]) => [name, buildBucket(name, rows, rules)]));
}

function rowsOfRule(rule: Rule, index: number): PendingRow[] {
  return readRule(rule).map((pattern) => {
    const pending = rowFor(pattern, index);
    return rule.effect === "allow" && isBroad(pattern) ? { ...pending, row: { ...pending.row, broad: true } } : pending;
  });
}

function buildBucket(name: string, rows: readonly PendingRow[], rules: readonly Rule[]): Bucket {
  const isPath = name === "Read" || name === "Edit";
  const byEffect = groupBy(rows, ({ row }) => rules[row.rule]?.effect);
  return Object.fromEntries(
    EFFECTS.flatMap((effect) => {
      const group = byEffect.get(effect);
      return group ? [[effect, groupByPrefix(mergeRows(markNegatable(group, rules), rules, isPath))]] : [];
    }),
  );
}

/** Marks the relative path rules of each list that has a negation, whose order the runtime then has to respect. */
function markNegatable(rows: readonly PendingRow[], rules: readonly Rule[]): readonly PendingRow[] {
  const listOf = ({ row }: PendingRow) => rules[row.rule]?.list ?? 0;
  const lists = new Set(rows.filter(({ row }) => row.negated).map(listOf));
  return rows.map((pending) =>
    lists.has(listOf(pending)) && pending.prefix.startsWith("./")
      ? { ...pending, row: { ...pending.row, list: listOf(pending) }, samples: [] }
      : pending,
  );
}
