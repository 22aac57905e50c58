import { error } from "../../../diagnostics/reporter.js";
import type { PolicyRule } from "../../../policy/policy.js";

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
  needsHook: ({ because, instead }: Obstacle, what: "rule" | "waiver") =>
    error(
      "needs-hook",
      `this ${what} needs \`enforce hook\`, since ${because}`,
      `add \`enforce hook\` to the policy${instead ? `, or ${instead}` : ""}`,
    ),
  /** `waived` is the rule whose waiver is at fault, if one is. */
  noExactForm: ({ because, instead }: Obstacle, waived?: PolicyRule) =>
    error(
      "no-exact-form",
      `this ${waived ? "waiver" : "rule"} cannot be enforced exactly, since ${because}`,
      waived
        ? `waive a relative path with no leading \`./\`, or else all of \`${waived.pattern ?? "/**"}\` and deny what should stay closed`
        : (instead ?? "narrow the pattern instead"),
    ),
};
