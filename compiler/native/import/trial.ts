/* Import knows no rules of lowering. It compiles what it is about to write, and compares that with the original. */
import { isDeepStrictEqual } from "node:util";
import type { Scope } from "../../../runtime/table/format.js";
import { compilePolicy } from "../../compile.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import type { CompilerHost } from "../../host.js";
import type { Pattern } from "../pattern.js";
import { readRule } from "../rule.js";
import type { Place } from "./importing.js";

export interface Trial {
  readonly natives: readonly string[];
  readonly failure?: Problem;
}

const NO_FILES: CompilerHost = { readFile: () => "", exists: () => false, realpath: (path) => path };

export function tryOut(source: string, scope: Scope): Trial {
  const { table, diagnostics } = compilePolicy(source, { path: "/policy.perm", scope, host: NO_FILES });
  const failure = diagnostics.find(({ severity }) => severity === "error");
  return { natives: table?.rules.map(({ native }) => native) ?? [], failure };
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

/** Whether a statement compiles to rules that match, one for one, what `originals` do. */
export function compilesTo(statement: string, originals: readonly string[], place: Place): boolean {
  const meanings = (natives: readonly string[]) => new Set(natives.map((native) => identityOf(native, place)));
  return isDeepStrictEqual(meanings(tryOut(statement, place.scope).natives), meanings(originals));
}
