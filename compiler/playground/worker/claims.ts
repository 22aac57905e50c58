// What a policy says about itself, and whether it holds: each test, and each `never`.
import type { Effect } from "../../../runtime/core/index.js";
import { describeProofs } from "../../analysis/never/invariants.js";
import { verify } from "../../analysis/testing/verify.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import { hasErrors, type Location, type Problem } from "../../diagnostics/diagnostic.js";
import { type Finding, findingsOf, type Place, placeAt } from "./machine.js";

/** An `expect` or a `never`, as it is written. It holds if it has no failures. */
export interface Claim {
  readonly text: string;
  readonly place: Place;
  readonly failures: readonly Problem[];
  /** For an `expect`: the decision that the call got. */
  readonly actual?: Effect;
}

export interface Claims {
  readonly tests: readonly { readonly name: string; readonly expectations: readonly Claim[] }[];
  readonly proofs: readonly Claim[];
  /** What the proofs rest on, once they all hold. */
  readonly proofSummary: string | undefined;
  readonly findings: readonly Finding[];
}

export function verifyClaims(compiled: Compiled): Claims {
  const { results, diagnostics } = verify(compiled);
  const claimAt = (location: Location, failures: readonly Problem[]): Claim => {
    const source = compiled.files.find(({ file }) => file === location.file)?.source.text ?? "";
    return { text: source.slice(location.start, location.end), place: placeAt(location, compiled), failures };
  };
  const tests = results.map(({ test, outcomes }) => ({
    name: test.name,
    expectations: outcomes.map(({ expectation, actual, failure }) => ({
      ...claimAt(expectation.location, failure ? [failure] : []),
      actual: actual.decision,
    })),
  }));
  // A `never` with a list is one invariant for each pattern, and a pattern may be written in a `let`.
  const statements = groupBy(compiled.policy.invariants, ({ statement }) => keyOf(statement));
  const proofs = [...statements.values()].flatMap((invariants) => {
    const patterns = new Set(invariants.map(({ location }) => keyOf(location)));
    const failures = diagnostics.filter((found) => patterns.has(keyOf(found)));
    return invariants.slice(0, 1).map(({ statement }) => claimAt(statement, failures));
  });
  const isProved = proofs.length > 0 && !proofs.some(({ failures }) => hasErrors(failures));
  const proofSummary = isProved ? describeProofs(compiled) : undefined;
  return { tests, proofs, proofSummary, findings: findingsOf(diagnostics, compiled) };
}

function keyOf({ file, start }: Location): string {
  return `${start} ${file}`;
}
