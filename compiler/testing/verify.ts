import type { EngineOptions } from "../../runtime/engine.js";
import type { Compiled } from "../compile.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { error } from "../diagnostics/reporter.js";
import { failuresOf, runTests, type TestResult } from "./run-tests.js";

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

export function verifyInvariants({ policy }: Compiled): Diagnostic[] {
  return policy.invariants.map(({ statement }) => ({
    ...error("unsupported", "`never` is not supported", "remove it"),
    ...statement,
  }));
}
