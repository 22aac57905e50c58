import type { Exception, Mode } from "../../../runtime/core/index.js";
import { effectiveMode } from "../../../runtime/targets/claude/modes.js";
import { distinct, groupBy } from "../../collections.js";
import { parsePattern } from "../../policy/patterns.js";
import type { Waiver } from "../../policy/policy.js";
import { describeClauses } from "../describe.js";
import { Budget } from "../languages/search.js";
import type { Claim, Rulebook } from "../rulebook.js";
import {
  type Cause,
  type Change,
  CHANGE_KINDS,
  type Difference,
  type Doubt,
  isDueTo,
  type WaiverChange,
} from "./change.js";
import { liesWithin } from "./exceptions.js";
import { Inspection, type Pair } from "./inspect.js";

export interface RuleDiff {
  /** The mode of the examples, but for those that differ only in another. */
  readonly mode: Mode;
  readonly changes: readonly Change[];
  readonly waivers: readonly WaiverChange[];
  /** With no changes, no waivers and no doubts, the rules are equivalent. */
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
  const waivers = diffWaivers(before.waivers, after.waivers);
  const waived = waivers.some(({ edit }) => edit === "added") ? waivedFiles(after) : undefined;
  for (const { claim, cause } of [...onlyIn(has, had, "added"), ...onlyIn(had, has, "removed")]) {
    // A new waiver is a widening in any case, so the rules that it touches get a short search and raise no doubt.
    const isWaived = cause.isReworded && waived?.has(claim.rule.file);
    const budget = new Budget(isWaived && claim.domain === "Bash" ? steps / 25 : steps);
    const inspection = new Inspection(pair, claim, cause, budget);
    const isFinished = budget.attempt(() => (inspection.run(), true), false);
    for (const difference of inspection.differences) found.push({ difference, cause });
    if (isWaived) continue;
    if (!isFinished) doubts.push({ ...cause, why: "out-of-budget" });
    else if (inspection.isInDoubt && inspection.differences.length === 0) doubts.push({ ...cause, why: "unconfirmed" });
  }
  return { mode: pair.modes[0], changes: merge(found), waivers, doubts };
}

/** The files whose rules a waiver takes calls out of. */
function waivedFiles({ table }: Rulebook): Set<string | undefined> {
  const waived = table.hook?.rules.filter(({ except }) => except?.some(({ waiver }) => waiver));
  return new Set(waived?.map(({ rule }) => rule.file));
}

/** A waiver that an earlier one covers is not new, so it is listed only if its calls are waived until another day. */
function diffWaivers(before: readonly Waiver[], after: readonly Waiver[]): WaiverChange[] {
  const lastDay = (waivers: readonly Waiver[], waiver: Waiver) =>
    waivers
      .filter((it) => it.subject === waiver.subject && it.from === waiver.from && waivesAsMuch(it, waiver))
      .map(({ until = "forever" }) => until)
      .sort()
      .at(-1);
  return after.flatMap((waiver) => {
    const [was, is = ""] = [lastDay(before, waiver), lastDay(after, waiver)];
    const { subject, pattern, from, because, by, until } = waiver;
    const edit = was === undefined ? "added" : was < is ? "extended" : "shortened";
    return was === is ? [] : { edit, subject, pattern, from, because, by, until };
  });
}

function waivesAsMuch(outer: Waiver, { subject, pattern }: Waiver): boolean {
  if (outer.pattern === pattern || subject === "native") return outer.pattern === pattern;
  const read = (text: string) => ({ pattern: parsePattern(subject, text, "deny") });
  return liesWithin(subject === "mcp" ? "tool" : subject, read(pattern), read(outer.pattern));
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
    // Claude Code treats `git log:*` and `git log *` alike.
    const spelt = pattern.kind === "command" ? { ...pattern, form: pattern.form === "exact" } : pattern;
    return JSON.stringify([
      rule.effect,
      spelt,
      negations,
      clauses && [clauses.with, clauses.that?.toSorted(), clauses.when],
    ]);
  });
}

function onlyIn(these: Map<string, Claim[]>, those: Map<string, Claim[]>, edit: Cause["edit"]) {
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

/** Whether each exception of `other` is one of `claim`'s, or, between guards, lies within one. */
function covers(other: Claim, claim: Claim): boolean {
  const keyOf = (it: Exception) => JSON.stringify([it.pattern, it.with, it.size]);
  const { subject = "tool", except = [] } = claim.clauses ?? {};
  const keys = new Set(except.map(keyOf));
  const isWithin = (it: Exception) =>
    claim.rule.effect !== "allow" && except.some((own) => liesWithin(subject, it, own));
  return (other.clauses?.except ?? []).every((it) => keys.has(keyOf(it)) || isWithin(it));
}

/** Rules that lead to one example share it. */
function merge(found: readonly { difference: Difference; cause: Cause }[]): Change[] {
  const groups = groupBy(found, ({ difference: { kind, call, agent, given } }) =>
    JSON.stringify([kind, call, agent, given]),
  );
  return [...groups.values()]
    .flatMap((group) => {
      const due = group.filter(({ difference, cause }) => isDueTo(difference, cause));
      const all = (due.length > 0 ? due : group).map(({ cause }) => cause);
      const causes = distinct(all, ({ edit, rule, clauses }) => [edit, rule, clauses]);
      return group.slice(0, 1).map(({ difference }) => ({ ...difference, causes }));
    })
    .sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
}
