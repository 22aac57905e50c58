import type { Mode } from "../../../runtime/call.js";
import { effectiveMode } from "../../../runtime/modes.js";
import { groupBy } from "../../collections.js";
import { describeClauses } from "../describe.js";
import { Budget } from "../languages/search.js";
import type { Claim, Rulebook } from "../rulebook.js";
import { type Cause, type Change, CHANGE_KINDS, type Difference, type Doubt, isDueTo } from "./change.js";
import { Inspection, type Pair } from "./inspect.js";

export interface RuleDiff {
  /** The mode of the examples, but for those that differ only in another. */
  readonly mode: Mode;
  readonly changes: readonly Change[];
  /** With no changes and no doubts, the rules are equivalent. */
  readonly doubts: readonly Doubt[];
}

/** For one rule. Everyday ones take a few hundred. */
const STEPS = 500_000;

/** Rules that both sides have cancel first, so the work grows with the change and not with the policy. */
export function diffRules(before: Rulebook, after: Rulebook, steps = STEPS): RuleDiff {
  const pair: Pair = { before, after, modes: modesOf(before, after) };
  const [had, has] = [byMeaning(before), byMeaning(after)];
  const found: { difference: Difference; cause: Cause }[] = [];
  const doubts: Doubt[] = [];
  for (const { claim, cause } of [...onlyIn(has, had, "added"), ...onlyIn(had, has, "removed")]) {
    const budget = new Budget(steps);
    const inspection = new Inspection(pair, claim, cause, budget);
    const isFinished = budget.attempt(() => (inspection.run(), true), false);
    for (const difference of inspection.differences) found.push({ difference, cause });
    if (!isFinished) doubts.push({ ...cause, why: "out-of-budget" });
    else if (inspection.isInDoubt && inspection.differences.length === 0) doubts.push({ ...cause, why: "unconfirmed" });
  }
  return { mode: pair.modes[0], changes: merge(found), doubts };
}

/** `default` approves least without a rule, so it shows what a looser mode hides. In `plan` the hook approves less than a rule. */
function modesOf(before: Rulebook, after: Rulebook): Pair["modes"] {
  const modeOf = ({ table }: Rulebook) => effectiveMode(undefined, table.settings);
  const first = modeOf(after) === "dontAsk" || modeOf(after) === "plan" ? "default" : modeOf(after);
  const others: Mode[] = ["default"];
  if (modeOf(before) === "auto") others.push("auto");
  if (before.table.hook || after.table.hook) others.push("plan");
  return [first, ...others.filter((mode) => mode !== first)];
}

/** Exceptions are left out of the key, since a rule with fewer of them covers the same rule with more. */
function byMeaning({ claims }: Rulebook): Map<string, Claim[]> {
  return groupBy(claims, ({ rule, pattern, negations, clauses }) => {
    // The client treats `git log:*` and `git log *` alike.
    const spelt = pattern.kind === "command" ? { ...pattern, form: pattern.form === "exact" } : pattern;
    return JSON.stringify([rule.effect, spelt, negations, clauses && [clauses.with, clauses.when]]);
  });
}

function onlyIn(these: Map<string, Claim[]>, those: Map<string, Claim[]>, edit: Cause["edit"]) {
  const exceptionsOf = ({ clauses }: Claim) => clauses?.except ?? [];
  const covers = (other: Claim, claim: Claim) => exceptionsOf(other).every((it) => exceptionsOf(claim).includes(it));
  const nameOf = ({ rule }: Claim) => `${rule.effect} ${rule.native}`;
  const theirs = new Set([...those.values()].flat().map(nameOf));
  const causeOf = (claim: Claim): Cause => ({
    edit,
    rule: claim.rule,
    isReworded: theirs.has(nameOf(claim)),
    clauses: describeClauses(claim),
  });
  return [...these].flatMap(([key, claims]) =>
    claims.flatMap((claim) =>
      those.get(key)?.some((other) => covers(other, claim)) ? [] : { claim, cause: causeOf(claim) },
    ),
  );
}

/** Rules that lead to one example share it. */
function merge(found: readonly { difference: Difference; cause: Cause }[]): Change[] {
  const groups = groupBy(found, ({ difference: { kind, call, agent } }) => JSON.stringify([kind, call, agent]));
  return [...groups.values()]
    .flatMap((group) => {
      const due = group.filter(({ difference, cause }) => isDueTo(difference, cause));
      const causes = (due.length > 0 ? due : group).map(({ cause }) => cause);
      return group.slice(0, 1).map(({ difference }) => ({ ...difference, causes }));
    })
    .sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
}
