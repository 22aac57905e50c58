import type { EngineOptions } from "../../runtime/engine.js";
import { verifyInvariants } from "../analysis/never/invariants.js";
import type { Compiled } from "../compile.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { failuresOf, runTests, type TestResult } from "./run-tests.js";

export { verifyInvariants };

export interface Verification {
  readonly results: readonly TestResult[];
  /** Failed tests and broken invariants. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A policy's claims are about a session that starts at the project root. */
export function placesOf({ root }: Compiled): EngineOptions {
  return { cwd: root };
}

/** Checks what a policy says about itself. */
export function verify(compiled: Compiled): Verification {
  const results = runTests(compiled.policy.tests, compiled.table, placesOf(compiled));
  return { results, diagnostics: [...failuresOf(results), ...verifyInvariants(compiled)] };
}
