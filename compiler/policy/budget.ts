import type { Location } from "../diagnostics/diagnostic.js";
import { overLimit } from "../diagnostics/reporter.js";
import { LIMITS } from "../limits.js";

const FEWER = "lists, braces and clauses multiply; use a `*`, or fewer of them";

const EXCESSES = {
  expandedLength: ["the policy expands to too many characters", FEWER],
  rules: ["the policy expands to too many rules", FEWER],
  ruleLength: ["the policy's rules, with their clauses and reasons, have too many characters", FEWER],
  wildcards: ["the policy's rules have too many wildcards", "use fewer of `*`, `?` and `[…]`"],
  keys: ["the policy sets too many keys", "remove those that Claude Code does not read"],
} as const;

type Measure = keyof typeof EXCESSES;

/** Adds up what a whole policy amounts to. It is charged before the work is done, so that a bomb never goes off. */
export class Budget {
  private readonly spent = new Map<Measure, number>();

  spend(measure: Measure, amount: number, location: Location): void {
    const total = (this.spent.get(measure) ?? 0) + amount;
    const [what, help] = EXCESSES[measure];
    if (total > LIMITS[measure]) throw overLimit(what, LIMITS[measure], help, location);
    this.spent.set(measure, total);
  }

  /** For a rule, or anything else that is written out like one. */
  spendRule(text: string, location: Location, reason = "", copies = 1): void {
    this.spend("rules", copies, location);
    this.spend("ruleLength", copies * (text.length + reason.length), location);
    this.spend("wildcards", copies * (text.match(/\*+|[?[]/g)?.length ?? 0), location);
  }
}
