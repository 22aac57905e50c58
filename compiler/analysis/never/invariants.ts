import type { Rule } from "../../../runtime/call.js";
import type { Settings } from "../../../runtime/table/format.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { Reporter } from "../../diagnostics/reporter.js";
import type { Invariant } from "../../policy.js";
import { buildTable } from "../../table/build.js";
import { Rulebook } from "../rulebook.js";
import { problemOf } from "./problems.js";
import { prove } from "./prove.js";
import type { Counterexample } from "./verdict.js";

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

export interface Breach {
  readonly invariant: Invariant;
  readonly counterexample: Counterexample;
}

/** The invariants that hold of the policy alone, but not beside other sources' rules and with the merged settings. */
export function breachesBeside(compiled: Compiled, others: readonly Rule[], settings: Settings): Breach[] {
  const { table, policy } = compiled;
  if (policy.invariants.length === 0) return [];
  const alone = Rulebook.of(compiled);
  const together = Rulebook.of({
    ...compiled,
    table: { ...table, ...buildTable([...table.rules, ...others], settings) },
  });
  return policy.invariants.flatMap((invariant) => {
    const verdict = prove(together, invariant);
    const isBreach = verdict.kind === "broken" && prove(alone, invariant).kind !== "broken";
    return isBreach ? [{ invariant, counterexample: verdict.counterexample }] : [];
  });
}
