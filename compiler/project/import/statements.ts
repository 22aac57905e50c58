import { SUBJECTS } from "../../../grammar/index.js";
import type { Effect } from "../../../runtime/core/index.js";
import { groupBy } from "../../collections.js";
import { listOf } from "../../text.js";
import { fold } from "./fold.js";
import type { Spelling } from "./spelling.js";

/** One statement for each subject, or server, in the language's order of subjects. */
export function writeStatements(effect: Effect, spellings: readonly Spelling[]): string[] {
  const rank = (head: string) => SUBJECTS.findIndex((subject) => subject === head.split(" ")[0]);
  const groups = [...groupBy(spellings, ({ head }) => head)].sort(([a], [b]) => rank(a) - rank(b));
  return groups.flatMap(([head, group]) => {
    const literals = fold(head, [...new Set(group.flatMap(({ value }) => value ?? []))]);
    const values = [
      ...(group.some(({ value }) => value === undefined) ? ["all"] : []),
      ...(literals.length > 0 ? [listOf(literals)] : []),
    ];
    return values.map((value) => `${effect} ${head} ${value}`);
  });
}
