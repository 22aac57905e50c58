import { type Row, type RowsByPrefix, UNCROWDED } from "../../runtime/table/format.js";
import { groupBy } from "../collections.js";
import type { Draft } from "./draft.js";

export function fileRows(drafts: readonly Draft[]): RowsByPrefix {
  const groups = [...groupBy(drafts, (draft) => draft.prefix)].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(groups.map(([prefix, group]) => [prefix, withNeedles(group)]));
}

/** Gives each row of a crowded prefix the literal that the fewest others have. */
function withNeedles(drafts: readonly Draft[]): Row[] {
  if (drafts.length <= UNCROWDED) return drafts.map((draft) => draft.row);
  const uses = groupBy(
    drafts.flatMap((draft) => draft.literals),
    (literal) => literal,
  );
  const rarestFirst = (a: string, b: string) =>
    (uses.get(a)?.length ?? 0) - (uses.get(b)?.length ?? 0) || b.length - a.length;
  return drafts.map(({ row, literals }) => {
    const [needle] = literals.filter(Boolean).sort(rarestFirst);
    return needle && !row.around ? { ...row, needle } : row;
  });
}
