import { EFFECTS, type Rule } from "../../runtime/call.js";
import type { Bucket, Buckets, Settings, Table } from "../../runtime/table/format.js";
import { TABLE_FORMAT, TABLE_VERSION } from "../../runtime/table/format.js";
import { groupBy } from "../collections.js";
import { isBroad } from "../native/broad.js";
import { readRule } from "../native/rule.js";
import { type Draft, draftRow } from "./draft.js";
import { fileRows } from "./file-rows.js";
import { mergeRows } from "./merge.js";

/** Policies and settings files both come through here as native rules, so the table cannot drift from the export. */
export function buildTable(rules: readonly Rule[], settings: Settings): Table {
  return { format: TABLE_FORMAT, version: TABLE_VERSION, settings, rules, buckets: buildBuckets(rules) };
}

function buildBuckets(rules: readonly Rule[]): Buckets {
  const byName = [...groupBy(rules.flatMap(draftRule), (draft) => draft.bucket)].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(byName.map(([name, drafts]) => [name, buildBucket(name, drafts, rules)]));
}

function draftRule(rule: Rule, index: number): Draft[] {
  return readRule(rule).map((pattern) => {
    const draft = draftRow(pattern, index);
    return rule.effect === "allow" && isBroad(pattern) ? { ...draft, row: { ...draft.row, broad: true } } : draft;
  });
}

function buildBucket(name: string, drafts: readonly Draft[], rules: readonly Rule[]): Bucket {
  const isPath = name === "Read" || name === "Edit";
  const byEffect = groupBy(drafts, ({ row }) => rules[row.rule]?.effect);
  return Object.fromEntries(
    EFFECTS.flatMap((effect) => {
      const group = byEffect.get(effect);
      return group ? [[effect, fileRows(mergeRows(markNegatable(group, rules), rules, isPath))]] : [];
    }),
  );
}

/** Marks the relative path rules of each list that has a negation, whose order the runtime then has to respect. */
function markNegatable(drafts: readonly Draft[], rules: readonly Rule[]): readonly Draft[] {
  const listOf = ({ row }: Draft) => rules[row.rule]?.list ?? 0;
  const lists = new Set(drafts.filter(({ row }) => row.negated).map(listOf));
  return drafts.map((draft) =>
    lists.has(listOf(draft)) && draft.prefix.startsWith("./")
      ? { ...draft, row: { ...draft.row, list: listOf(draft) }, samples: [] }
      : draft,
  );
}
