/* Import knows no rules of lowering. It compiles what it is about to write, and compares that with the original. */
import { isDeepStrictEqual } from "node:util";
import type { Rule } from "../../../runtime/call.js";
import type { Scope } from "../../../runtime/table/format.js";
import { groupBy } from "../../collections.js";
import { compilePolicy } from "../../compile.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import type { CompilerHost } from "../../host.js";
import type { Pattern } from "../pattern.js";
import { readRule } from "../rule.js";
import type { Place } from "./importing.js";

export interface Trial {
  readonly rules: readonly Rule[];
  readonly failure?: Problem;
}

const NO_FILES: CompilerHost = { readFile: () => "", exists: () => false, realpath: (path) => path };

export function tryOut(source: string, scope: Scope): Trial {
  const { table, diagnostics } = compilePolicy(source, { path: "/policy.perm", scope, host: NO_FILES });
  const failure = diagnostics.find(({ severity }) => severity === "error");
  return { rules: table?.rules ?? [], failure };
}

/** What a rule matches. The client treats `git log:*` and `git log *` alike, so they come out the same. */
export function meaningOf(native: string, { effect, scope }: Place): Pattern[] {
  return readRule({ native, effect, ...(scope === "user" && { base: "~/.claude" }) }).map((pattern) =>
    pattern.kind === "command" && pattern.form === "prefix" ? { ...pattern, form: "wildcard" } : pattern,
  );
}

/** The same for two rules that match the same. Rules that match nothing are told apart by their text. */
export function identityOf(native: string, place: Place): string {
  const patterns = meaningOf(native, place);
  return patterns.length > 0 ? JSON.stringify(patterns) : native;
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
