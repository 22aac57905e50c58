import { error } from "../diagnostics/reporter.js";

/** Why a rule has no native form. */
export interface Obstacle {
  /** Completes "this rule needs `enforce hook`, since …". */
  readonly because: string;
  /** Another way to write the rule, where there is one. */
  readonly instead?: string;
  /** The hook cannot enforce the rule either. */
  readonly isFinal?: true;
}

export const problems = {
  needsHook: ({ because, instead }: Obstacle) =>
    error(
      "needs-hook",
      `this rule needs \`enforce hook\`, since ${because}`,
      `add \`enforce hook\` to the policy${instead ? `, or ${instead}` : ""}`,
    ),
  noExactForm: ({ because, instead }: Obstacle) =>
    error(
      "no-exact-form",
      `this rule cannot be enforced exactly, since ${because}`,
      instead ?? "narrow the pattern instead",
    ),
};
