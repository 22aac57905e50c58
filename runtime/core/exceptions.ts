// The `except` clause, and the waivers that are stored among a rule's exceptions.
import type { Request } from "./context.js";
import type { Exception, TableRule, Waiver } from "./table.js";
import { type Certainty, NO, YES } from "./text.js";

export function hasExpired({ until }: Pick<Waiver, "until">): boolean {
  return until !== undefined && until < new Date().toISOString().slice(0, 10);
}

/** Whether some exception that holds today covers the call, as `match` judges. */
export function isExcepted({ except = [], rule }: TableRule, request: Request, match: (it: Exception) => Certainty) {
  return except.reduce((most, exception) => {
    const { waiver } = exception;
    const certainty = most === YES ? NO : match(exception);
    if (waiver && certainty !== NO) request.trace?.({ rule, waiver });
    return waiver && hasExpired(waiver) ? most : Math.max(most, certainty);
  }, NO);
}
