import { type Check, whileReading } from "./check.js";

export const malformedRule: Check = {
  ...whileReading("malformed-rule", "The client skips an entry that is not a rule."),
  isConclusive: true,
};
