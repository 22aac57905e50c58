import { type Places, placesOn } from "../../../runtime/host.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { expiringWaivers } from "../../policy/expiry.js";
import { verifyInvariants } from "../never/invariants.js";
import { failuresOf, runTests, type TestResult } from "./run-tests.js";

export { verifyInvariants };

export interface Verification {
  readonly results: readonly TestResult[];
  /** Failed tests, broken invariants, and waivers that have ended or soon will. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A policy's claims are about a session that starts at the project root. */
export function placesOf({ root, host }: Compiled): Places {
  return placesOn(host, { cwd: root });
}

/** Checks what a policy says about itself. */
export function verify(compiled: Compiled): Verification {
  const results = runTests(compiled.policy.tests, compiled.table, placesOf(compiled));
  return {
    results,
    diagnostics: [...failuresOf(results), ...verifyInvariants(compiled), ...expiringWaivers(compiled.policy)],
  };
}
