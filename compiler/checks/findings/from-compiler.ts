import type { Span } from "../../../grammar/ast.js";
import { verifyInvariants } from "../../analysis/testing/verify.js";
import { type Compilation, isCompiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { expiringWaivers } from "../../policy/expiry.js";
import { Secrecy } from "./secrecy.js";

/** Repairs of a pattern that could never match. The compiler's other fixes are guesses at a name. */
const REPAIRS = new Set(["invalid-path", "invalid-pattern"]);

/** What compiling a policy and proving its `never` statements found, with no secret and no fix that could widen it. */
export function compilerFindings(compilation: Compilation): Diagnostic[] {
  const { files, diagnostics } = compilation;
  const secrecy = new Secrecy(files.map(({ source }) => source));
  const guards = new Set(
    files.flatMap(({ file, tree }) =>
      tree.statements
        .flatMap((it) => (it.kind === "rule" && it.effect.text !== "allow" ? itemsOf(it.target.value) : []))
        .map(({ start }) => `${start} ${file}`),
    ),
  );
  return [
    ...diagnostics,
    ...(isCompiled(compilation) ? [...verifyInvariants(compilation), ...expiringWaivers(compilation.policy)] : []),
  ].map((diagnostic) => {
    const { fix, ...rest } = secrecy.censor(diagnostic);
    return fix && REPAIRS.has(rest.code) && guards.has(`${rest.start} ${rest.file}`) ? { ...rest, fix } : rest;
  });
}

function itemsOf(value: Span & { readonly items?: readonly Span[] }): readonly Span[] {
  return value.items ?? [value];
}
