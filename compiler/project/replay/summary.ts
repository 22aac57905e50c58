import type { Call } from "../../../runtime/call.js";
import type { Effect } from "../../../runtime/core/index.js";
import type { Explanation } from "../../../runtime/engine.js";
import { nameRule } from "../../analysis/describe.js";
import { describeCall } from "../../calls.js";
import { truncate } from "../../text.js";
import type { PlacedCall } from "./history.js";
import type { Judge } from "./judge.js";
import { Tally } from "./tally.js";

export interface Change {
  readonly from: Effect;
  readonly to: Effect;
  count: number;
  readonly causes: Tally;
}

const LONGEST_TEXT = 160;

/** What a table makes of a stream of calls, and how that differs from the current settings. */
export class Summary {
  readonly totals: Record<Effect, number> = { allow: 0, ask: 0, deny: 0 };
  readonly prompts = new Tally();
  readonly denials = new Tally();
  readonly changes = new Map<string, Change>();
  /** Prompts by the statements, one a line, that together would have saved them. */
  readonly wants = new Tally();

  constructor(
    private readonly policy: Judge,
    private readonly current: Judge | undefined,
  ) {}

  add(past: PlacedCall): void {
    const explanation = this.policy.explain(past);
    const { decision } = explanation;
    const remedies = this.policy.remedies(past, explanation);
    const example = () => truncate(describeCall(past.call), LONGEST_TEXT);
    const cause = () => truncate(causeOf(past.call, explanation, remedies, this.policy), LONGEST_TEXT);
    this.totals[decision]++;
    if (decision !== "allow") (decision === "ask" ? this.prompts : this.denials).add(cause(), example);
    const wanted = remedies.join("\n");
    if (wanted !== "" && wanted.length <= 4 * LONGEST_TEXT) this.wants.add(wanted, () => "");
    const from = this.current?.explain(past).decision ?? decision;
    if (from !== decision) this.noteChange(from, decision).causes.add(cause(), example);
  }

  private noteChange(from: Effect, to: Effect): Change {
    const change = this.changes.get(`${from} ${to}`) ?? { from, to, count: 0, causes: new Tally() };
    this.changes.set(`${from} ${to}`, change);
    change.count++;
    return change;
  }
}

function causeOf(call: Call, { rule, reason }: Explanation, remedies: readonly string[], { table }: Judge): string {
  if (rule) return `${rule.effect} rule ${nameRule(rule, table)}`;
  if (remedies.length > 0) return `no rule for ${remedies.map((it) => it.replace(/^allow /, "")).join(", ")}`;
  return `${call.tool}: ${reason}`;
}
