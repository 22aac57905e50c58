import { whileReading } from "./check.js";

export const malformedRule = whileReading("malformed-rule", "The client skips an entry that is not a rule.");
