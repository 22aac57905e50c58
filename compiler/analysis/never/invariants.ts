import type { Rule } from "../../../runtime/call.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { Reporter } from "../../diagnostics/reporter.js";
import type { Invariant } from "../../policy.js";
import { buildTable } from "../../table/build.js";
import { Rulebook } from "../rulebook.js";
import { problemOf } from "./problems.js";
import { prove } from "./prove.js";

/** An error for each string of a `never` that is broken or unproved. */
export function verifyInvariants(compiled: Compiled): Diagnostic[] {
  const { invariants } = compiled.policy;
  if (invariants.length === 0) return [];
  const book = Rulebook.of(compiled);
  const reporter = new Reporter();
  for (const invariant of invariants) {
    const problem = problemOf(prove(book, invariant), invariant);
    if (problem) reporter.report(problem, invariant.location);
  }
  return reporter.diagnostics;
}

/** The first invariant that would no longer be proved if the policy also had these native allow rules. */
export function invariantBrokenBy(compiled: Compiled, natives: readonly string[]): Invariant | undefined {
  const { table, policy } = compiled;
  if (policy.invariants.length === 0) return undefined;
  const added = natives.map((native): Rule => ({ effect: "allow", native, source: policy.scope }));
  const book = Rulebook.of({
    ...compiled,
    table: { ...table, ...buildTable([...table.rules, ...added], table.settings) },
  });
  return policy.invariants.find((invariant) => prove(book, invariant).kind !== "proved");
}
