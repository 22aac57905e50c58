import type { Table } from "../runtime/table/format.js";
import { type CompileOptions, compilePolicy, isCompiled } from "./compile.js";
import { type Diagnostic, hasErrors } from "./diagnostics/diagnostic.js";
import { verifyInvariants } from "./testing/verify.js";

export type { Scope, Table } from "../runtime/table/format.js";
export type { CompileOptions } from "./compile.js";
export type { Diagnostic } from "./diagnostics/diagnostic.js";
export { type ExportedSettings, toSettings } from "./emit/to-settings.js";
export type { CompilerHost } from "./host.js";
export { compileRules } from "./native/compile-rules.js";
export { importSettings } from "./native/import/index.js";
export { loadSettings, type LoadOptions } from "./native/load-settings.js";

export interface CompileResult {
  /** Absent if there is an error. */
  readonly table?: Table;
  readonly diagnostics: Diagnostic[];
}

/** Compiles a policy and proves its `never` statements. It runs no tests. */
export function compile(source: string, options?: CompileOptions): CompileResult {
  const compilation = compilePolicy(source, options);
  const diagnostics = [...compilation.diagnostics, ...(isCompiled(compilation) ? verifyInvariants(compilation) : [])];
  return hasErrors(diagnostics) ? { diagnostics } : { table: compilation.table, diagnostics };
}
