import { type Check, eachRule } from "./check.js";

export const secretInRule: Check = {
  slug: "secret-in-rule",
  summary: "A rule holds what looks like a password, a token or a key.",
  run: eachRule(({ hasSecret, effect, tool }) => {
    if (!hasSecret) return undefined;
    return {
      severity: "warning",
      message: `this ${effect} rule for \`${tool}\` holds what looks like a secret`,
      help: "remove the rule or put a `*` in the secret's place, and replace the secret if the file was ever shared",
    };
  }),
};
