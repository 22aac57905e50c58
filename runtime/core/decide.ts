// The evaluator. It knows no agent and no shell: it is given what a call does, and matches that against the rules.
import type { Analysis, Insertion } from "./action.js";
import { heldWrite, judge } from "./approvals.js";
import type { Context, Request, Verdict } from "./context.js";
import { findStops } from "./stops.js";
import type { RuleIndex } from "./table.js";

/** The verdict that decides a call. With no `effect`, the policy has no opinion, and the target asks as it would. */
export interface Ruling extends Verdict {
  /** What was found for each action. */
  readonly verdicts: readonly Verdict[];
  /** What to add to the line, so that a search leaves guarded files out. The effect holds for the changed line. */
  readonly insertions: readonly Insertion[];
}

/** The strictest verdict wins: deny, then ask, then no opinion. A call is approved only if all that it does is. */
export function decide(rules: RuleIndex, analysis: Analysis, context: Context): Ruling {
  const request: Request = { ...context, rules, actions: analysis.actions };
  const found = analysis.actions.flatMap((action) => findStops(action, request));
  const insertions = [
    ...new Map(found.flatMap((stop) => stop.insertions ?? []).map((it) => [it.at + it.text, it])).values(),
  ];
  const stops: Verdict[] = [
    ...found
      .filter((stop) => !stop.insertions)
      .map((stop) => (stop.rule?.vetoOnly ? { ...stop, effect: undefined } : stop)),
    ...analysis.mustAsk.map((remark): Verdict => ({ ...remark, effect: "ask" })),
  ];
  const deciding = stops.length > 0 ? stops : approvals(analysis, request);
  const verdicts = stops.length > 0 && context.explains ? [...stops, ...approvals(analysis, request)] : deciding;
  return { ...deciding.reduce(stricter), verdicts, insertions };
}

/** A rule for the whole tool approves all but protected writes. Without one, each action needs its own approval. */
function approvals({ actions, cannotApprove }: Analysis, request: Request): Verdict[] {
  const whole = actions.flatMap((action) => (action.kind === "tool" ? judge(action, request) : []));
  if (whole.some(({ effect }) => effect === "allow")) {
    const writes = actions.filter((action) => action.kind === "write" || action.kind === "delete");
    return [...whole, ...writes.flatMap((write) => ("path" in write && heldWrite(write, request)) || [])];
  }
  const each = actions.flatMap((action) => (action.kind === "tool" || action.via ? [] : judge(action, request)));
  const verdicts = [...cannotApprove.map((remark): Verdict => ({ ...remark, effect: undefined })), ...each];
  return verdicts.length > 0 ? verdicts : [...whole, { effect: undefined, reason: "the call does nothing" }];
}

const ORDER = ["deny", "ask", undefined, "allow"];

/** Of two equally strict verdicts, a sure one comes before a doubt, one with a rule before one without, then the first. */
export function stricter<T extends Verdict>(a: T, b: T): T {
  const rank = ({ effect, doubt, rule }: Verdict) => 4 * ORDER.indexOf(effect) + (doubt ? 2 : 0) + (rule ? 0 : 1);
  return rank(b) < rank(a) ? b : a;
}
