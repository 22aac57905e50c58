import type { Diagnostic, Location } from "../diagnostics/diagnostic.js";
import { Reporter } from "../diagnostics/reporter.js";
import type { Check } from "./check.js";
import type { CheckContext } from "./context/context.js";
import { withoutSilenced } from "./findings/silence.js";
import { secretInRule } from "./secret-in-rule.js";

/** Runs checks in order. Silenced findings are left out, and so is anything more about a rule that was found dead. */
export function runChecks(context: CheckContext, checks: readonly Check[]): Diagnostic[] {
  const reporter = new Reporter();
  const verdicts = new Map<string, string>();
  for (const check of checks) {
    for (const { severity, message, help, fix, file, line, column, start, end } of check.run(context)) {
      const location = { file, line, column, start, end };
      reporter.report({ severity, code: check.slug, message, help }, location, fix);
      if (check.isConclusive && !verdicts.has(placeOf(location))) verdicts.set(placeOf(location), check.slug);
    }
  }
  const isRelevant = (it: Diagnostic) =>
    it.code === secretInRule.slug || (verdicts.get(placeOf(it)) ?? it.code) === it.code;
  return withoutSilenced(reporter.diagnostics.filter(isRelevant), context.documents);
}

export function placeOf({ start, file }: Location): string {
  return `${start} ${file}`;
}
