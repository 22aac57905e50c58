import { type Check, whileReading } from "./check.js";

export const malformedRule: Check = {
  ...whileReading("malformed-rule", "Claude Code skips an entry that is not a rule."),
  isConclusive: true,
};
