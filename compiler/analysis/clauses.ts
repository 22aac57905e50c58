/* When the clauses that no language captures, `that` and `when`, are sure to hold or to fail. */
import { type Activity, type Condition, matchesGlob, type Mode } from "../../runtime/core/index.js";
import { BYPASS } from "../../runtime/targets/bypass.js";
import type { TargetName } from "../../runtime/targets/names.js";
import type { Claim } from "./rulebook.js";

/** What is known of all the calls in question. */
export interface Known {
  readonly mode?: Mode;
  readonly target?: TargetName;
  /** Each command does at least this. */
  readonly does?: readonly Activity[] | undefined;
  /** No spec accounts for every word of a command, so `that` approves none. */
  readonly isUndescribed?: boolean;
  /** The calls are those that this rule holds for. */
  readonly claim?: Claim;
}

export function conditionsOf({ clauses }: Claim): readonly Condition[] {
  return clauses?.when ?? [];
}

/** Whether a rule holds for every call in question that its languages have. */
export function surelyHolds(claim: Claim, known: Known): boolean {
  if (!claim.clauses) return true;
  const given = known.claim ? conditionsOf(known.claim) : [];
  const isMet = (condition: Condition) =>
    testKnown(condition, known) ?? given.some((other) => implies(other, condition));
  if (!conditionsOf(claim).every(isMet)) return false;
  if (claim.rule.effect === "allow") return known.claim !== undefined && approvesAsMuch(claim, known.claim);
  const ofGuard = known.claim?.rule.effect === "allow" ? [] : (known.claim?.clauses?.that ?? []);
  const does = [...(known.does ?? []), ...ofGuard];
  return claim.clauses.that?.some((activity) => does.includes(activity)) ?? true;
}

/** Whether an allow rule may hold for some call in question. */
export function mayHold(claim: Claim, known: Known): boolean {
  const { does = [], isUndescribed } = known;
  const that = claim.clauses?.that;
  if (that && (isUndescribed || does.some((activity) => activity !== "reads" && !that.includes(activity))))
    return false;
  return conditionsOf(claim).every((condition) => testKnown(condition, known) ?? true);
}

function approvesAsMuch({ clauses: ours }: Claim, { clauses: theirs }: Claim): boolean {
  const hasWords = (list: readonly string[]) => theirs?.with.some((it) => it.every((word) => list.includes(word)));
  if (!ours?.with.every(hasWords)) return false;
  const { that } = ours;
  return !that || (theirs?.that?.every((activity) => activity === "reads" || that.includes(activity)) ?? false);
}

/** Undefined unless it tests the mode or the target, and that is known. */
function testKnown({ field, operator, patterns }: Condition, known: Known): boolean | undefined {
  const value = field === "mode" || field === "target" ? known[field] : undefined;
  // Most targets do not tell the hook that their prompts are off, so it sees some other mode.
  const isUntold = value === "bypassPermissions" && known.target && BYPASS[known.target] !== "reported";
  if (value === undefined || (isUntold && !isClaude(known))) return undefined;
  return patterns.some((it) => it.kind === "text" && matchesGlob(it.glob, value)) === (operator === "=");
}

/** Claude Code has rules of its own besides the hook's. Any other target goes by the hook alone. */
export function isClaude({ target = "claude" }: Known): boolean {
  return target === "claude";
}

/** Whether every value that passes the first test passes the second. */
function implies(first: Condition, second: Condition): boolean {
  const keyOf = ({ field, name, operator, literal }: Condition) =>
    JSON.stringify([field, name, operator, typeof literal]);
  if (keyOf(first) !== keyOf(second)) return false;
  if (first.operator.startsWith("<")) return Number(first.literal) <= Number(second.literal);
  if (first.operator.startsWith(">")) return Number(first.literal) >= Number(second.literal);
  const [fewer, more] = first.operator === "=" ? [first, second] : [second, first];
  const listed = new Set(more.patterns.map((it) => JSON.stringify(it)));
  return fewer.patterns.every((it) => listed.has(JSON.stringify(it)));
}
