import { nodeHost } from "../../runtime/node.js";
import { verify } from "../analysis/testing/verify.js";
import { findDeadGuards } from "../checks/dead-guards.js";
import { type Compilation, compilePolicy, isCompiled } from "../compile.js";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.js";
import { scopeOfFile } from "../project-root.js";

/** A policy that is not on disk yet, compiled, tested and proved. */
export interface Draft {
  readonly source: string;
  readonly compilation: Compilation;
  readonly diagnostics: readonly Diagnostic[];
}

export function draft(source: string, path: string): Draft {
  const compilation = compilePolicy(source, { path, scope: scopeOfFile(path, nodeHost), host: nodeHost });
  const failures = isCompiled(compilation) ? [...findDeadGuards(compilation), ...verify(compilation).diagnostics] : [];
  return { source, compilation, diagnostics: [...compilation.diagnostics, ...failures] };
}

/** The items that a policy can take without an error, the earlier ones first. Halving keeps the drafts few. */
export function acceptable<T>(items: readonly T[], draftWith: (items: readonly T[]) => Draft): T[] {
  const extend = (kept: T[], rest: readonly T[]): T[] => {
    if (rest.length === 0 || !hasErrors(draftWith([...kept, ...rest]).diagnostics)) return [...kept, ...rest];
    const half = Math.ceil(rest.length / 2);
    return rest.length === 1 ? kept : extend(extend(kept, rest.slice(0, half)), rest.slice(half));
  };
  return extend([], items);
}
