import type { Decision } from "../../../runtime/call.js";
import type { Activity, Mode } from "../../../runtime/core/index.js";
import type { Example } from "../examples.js";
import type { Claim } from "../rulebook.js";

/** A call that the runtime approved. */
export interface Counterexample extends Example {
  readonly decision: Decision;
  readonly mode: Mode;
  /** The clauses of the rule that approved it, as a policy spells them. */
  readonly clauses?: string | undefined;
  /** Under the hook, what the command does. */
  readonly does?: readonly Activity[] | undefined;
}

export type Verdict =
  | { readonly kind: "proved" }
  | { readonly kind: "broken"; readonly counterexample: Counterexample }
  /** Calls like `example` may be approved, though the runtime approved none that was tried. */
  | { readonly kind: "doubtful"; readonly example: Example; readonly by: Claim | string }
  | { readonly kind: "out-of-budget" }
  /** The pattern does not describe single commands, paths, hosts or names. */
  | { readonly kind: "unfit" };

export type Failure = Exclude<Verdict, { kind: "proved" }>;

export const PROVED: Verdict = { kind: "proved" };

/** A counterexample if there is one, which ends the work; or else the first doubt. */
export function worstOf<Item>(items: Iterable<Item>, judge: (item: Item) => Verdict): Verdict {
  let worst = PROVED;
  for (const item of items) {
    const verdict = judge(item);
    if (verdict.kind === "broken") return verdict;
    if (worst === PROVED) worst = verdict;
  }
  return worst;
}
