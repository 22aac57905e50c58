import { hasExpired } from "../../runtime/core/index.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { error, warning } from "../diagnostics/reporter.js";
import type { Policy } from "./policy.js";

const NOTICE = 14 * 24 * 60 * 60 * 1000;

/** An error for each waiver that has ended, and a warning for each that ends within two weeks. */
export function expiringWaivers({ waivers }: Policy): Diagnostic[] {
  const statements = new Map(waivers.map((waiver) => [waiver.statement, waiver]));
  return [...statements.values()].flatMap(({ until, by, statement }) => {
    if (until === undefined || Date.parse(until) - NOTICE > Date.now()) return [];
    const help = `remove it, or ${by ? `ask ${by} to give` : "give"} it a later date`;
    const problem = hasExpired({ until })
      ? error("expired-waiver", `this waiver ended on ${until}, so the rule holds again`, help)
      : warning("expiring-waiver", `this waiver ends on ${until}`, help);
    return { ...problem, ...statement };
  });
}
