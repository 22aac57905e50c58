import type { Effect } from "../../../runtime/core/index.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import { error, warning } from "../../diagnostics/reporter.js";
import { LIMITS } from "../../limits.js";

const KEPT_AS_COMMENT = "the policy keeps it as a comment";

export const problems = {
  tooLong: () =>
    error(
      "limit-exceeded",
      `this file has too many characters: the limit is ${LIMITS.sourceLength.toLocaleString("en")}`,
      "check that it is a settings file",
    ),
  doesNotCompile: ({ code, message, help }: Problem) =>
    error(code, `the imported policy does not compile, since ${message}`, help ?? "correct it by hand"),
  deadRule: (effect: Effect, others: number, cause: string) =>
    warning(
      "no-effect",
      `this ${effect} rule ${others > 0 ? `and ${others} more have` : "has"} no effect: ${cause}`,
      `the policy keeps and marks ${others > 0 ? "them" : "it"}; \`permc check\` says what to write instead`,
    ),
  notAbsolute: (top: string, others: number) =>
    warning(
      "single-slash",
      `this rule ${others > 0 ? `and ${others} more miss the paths that they seem to name` : `misses \`/${top}\``}: in settings a single slash is not absolute`,
      `the policy keeps that meaning; for the absolute path, start its string with \`/${top}\``,
    ),
  deadKey: (cause: string) =>
    warning("no-effect", `this setting has no effect: ${cause}`, "the policy keeps and marks it"),
  ruleLeftOut: (cause: string, isGuard: boolean) =>
    (isGuard ? error : warning)("not-imported", `this rule is left out, since ${cause}`, KEPT_AS_COMMENT),
  keyLeftOut: (cause: string) => warning("not-imported", `this key is left out, since ${cause}`, KEPT_AS_COMMENT),
  keyStays: (key: string): Problem => ({
    severity: "info",
    code: "not-imported",
    message: `\`${key}\` bears on decisions too, but is no part of a policy`,
    help: "keep it in the settings file, where `permc build` leaves it alone",
  }),
};
