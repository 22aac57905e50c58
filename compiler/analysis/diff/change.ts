import type { Decision } from "../../../runtime/call.js";
import type { Mode, Rule } from "../../../runtime/core/index.js";
import type { Waiver } from "../../policy/policy.js";
import type { Example } from "../examples.js";

/** In the order that a reviewer should read them. */
export const CHANGE_KINDS = [
  "newly-allowed",
  "no-longer-denied",
  "no-longer-asked",
  "newly-denied",
  "newly-asked",
  "no-longer-allowed",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** A rule that only one side has. */
export interface Cause {
  readonly edit: "added" | "removed";
  readonly rule: Rule;
  /** The other side has the same pattern, with other clauses or exceptions. */
  readonly isReworded: boolean;
  /** Where the hook enforces it: its `with`, `except` and `when`, as a policy spells them. */
  readonly clauses?: string;
}

/** A call that the two runtimes decide differently. */
export interface Difference extends Example {
  readonly kind: ChangeKind;
  readonly mode: Mode;
  readonly before: Decision;
  readonly after: Decision;
}

export interface Change extends Difference {
  readonly causes: readonly Cause[];
}

/** A rule that was shown neither to change a decision nor to change none. */
export interface Doubt extends Cause {
  readonly why: "out-of-budget" | "unconfirmed";
}

/** A waiver that is new, or whose last day has moved. One that is gone or narrowed shows in what is stopped again. */
export interface WaiverChange extends Pick<Waiver, "subject" | "pattern" | "from" | "because" | "by" | "until"> {
  readonly edit: "added" | "extended" | "shortened";
}

/** An ask rule holds against every mode and every other file's rules, so it is more than the lack of a rule. */
export type Outcome = "deny" | "ask" | "unlisted" | "allow";

export function outcomeOf({ decision, step, rule }: Decision): Outcome {
  if (decision === "allow") return "allow";
  if (rule?.effect === "ask") return "ask";
  return decision === "deny" && step !== "callback" ? "deny" : "unlisted";
}

export function kindOf(before: Outcome, after: Outcome): ChangeKind | undefined {
  if (before === after) return undefined;
  if (after === "allow") return "newly-allowed";
  if (before === "deny") return "no-longer-denied";
  if (after !== "unlisted") return after === "deny" ? "newly-denied" : "newly-asked";
  return before === "allow" ? "no-longer-allowed" : "no-longer-asked";
}

/** Whether the side that has the rule decides as the rule says. If not, some other change is at work. */
export function isDueTo({ before, after }: Difference, { edit, rule }: Cause): boolean {
  return outcomeOf(edit === "added" ? after : before) === rule.effect;
}
