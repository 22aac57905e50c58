import { containsSecret } from "../../runtime/redact.js";
import type { PolicyRule } from "../policy.js";
import { type Check, eachRule } from "./check.js";

export const secretInRule: Check = {
  slug: "secret-in-rule",
  summary: "A rule holds what looks like a password, a token or a key.",
  run: eachRule(({ hasSecret, origin, effect, tool }) => {
    if (!hasSecret && !(origin && clauseTexts(origin).some(containsSecret))) return undefined;
    return {
      severity: "warning",
      message: `this ${effect} rule for \`${tool}\` holds what looks like a secret`,
      help: "remove the rule or put a `*` in the secret's place, and replace the secret if the file was ever shared",
    };
  }),
};

function clauseTexts(rule: PolicyRule): string[] {
  return [...rule.with.flat(), ...rule.except.map(({ value }) => value), ...rule.when.flatMap(({ values }) => values)];
}
