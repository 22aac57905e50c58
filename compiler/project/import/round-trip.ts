/* Import knows no rules of lowering. It compiles what it is about to write, and compares that with the original. */
import { isDeepStrictEqual } from "node:util";
import type { Rule, Scope } from "../../../runtime/core/index.js";
import { memoryHost } from "../../../runtime/host.js";
import { findDeadGuards } from "../../checks/dead-guards.js";
import { groupBy } from "../../collections.js";
import { compilePolicy, isCompiled } from "../../compile.js";
import type { Diagnostic, Problem } from "../../diagnostics/diagnostic.js";
import { identityOf, type Place } from "../../targets/claude/meaning.js";
import type { Importing } from "./importing.js";

export interface RoundTrip {
  readonly rules: readonly Rule[];
  readonly failure?: Problem;
}

const NO_FILES = memoryHost();

export function tryOut(source: string, scope: Scope): RoundTrip {
  const { table, diagnostics } = compilePolicy(source, { path: "/policy.perm", scope, host: NO_FILES });
  const failure = diagnostics.find(({ severity }) => severity === "error");
  return { rules: table?.rules ?? [], failure };
}

/** What `build` would refuse in these statements, in the project that they are imported for. */
export function deadGuardsIn(statements: readonly string[], { scope, root, host }: Importing): Diagnostic[] {
  const compilation = compilePolicy(statements.join("\n"), { path: "/policy.perm", scope, host: NO_FILES });
  return isCompiled(compilation) ? findDeadGuards({ ...compilation, root }, host) : [];
}

/** A statement of one line, and the native rules that it should stand for. */
export interface Claim {
  readonly statement: string;
  readonly originals: readonly string[];
}

/**
 * For each claim, whether its statement compiles to rules that match, one for one, what its originals do. Statements
 * tried together can spoil each other, by an error or by being the same rule, so only a yes is then final.
 */
export function checkClaims(claims: readonly Claim[], place: Place): boolean[] {
  const { rules } = tryOut(claims.map(({ statement }) => statement).join("\n"), place.scope);
  const byLine = groupBy(rules, ({ line }) => line);
  const meanings = (natives: readonly string[]) => new Set(natives.map((native) => identityOf(native, place)));
  return claims.map(({ originals }, at) => {
    const compiled = (byLine.get(at + 1) ?? []).map(({ native }) => native);
    return isDeepStrictEqual(meanings(compiled), meanings(originals));
  });
}

export function compilesTo(statement: string, originals: readonly string[], place: Place): boolean {
  return checkClaims([{ statement, originals }], place).every(Boolean);
}
