import { formatPolicy as format, type FormatOptions } from "../grammar/format/format.js";
import { parse } from "../grammar/index.js";
import type { SystemHost } from "../runtime/host.js";
import { nodeHost } from "../runtime/node.js";
import type { Table } from "../runtime/table/format.js";
import { reportOf, type TestReport } from "./analysis/testing/run-tests.js";
import { verify, verifyInvariants } from "./analysis/testing/verify.js";
import { findDeadGuards } from "./checks/dead-guards.js";
import { isOwnToolName } from "./checks/unknown-tool.js";
import { compilerFindings } from "./checks/findings/from-compiler.js";
import { checkPolicy as lint, gravestFirst } from "./checks/index.js";
import { type Compilation, type CompileOptions, compilePolicy, isCompiled } from "./compile.js";
import { type Diagnostic, hasErrors } from "./diagnostics/diagnostic.js";
import { withFiles } from "./host.js";
import { compare, type Report as DiffReport } from "./project/diff/compare.js";
import { loadSide } from "./project/diff/load.js";
import { type ImportOptions, type ImportResult, importSettings as importOn } from "./project/import/index.js";
import { DEFAULT_POLICY, defaultScope } from "./project-root.js";
import { SourceText } from "./source-text.js";
import { type LoadedSettings, type LoadOptions, loadSettings as loadOn } from "./targets/claude/settings/load.js";
import { type ExportedSettings, toSettings as exportOn } from "./targets/claude/to-settings.js";

export type { Scope } from "../runtime/core/index.js";
export type { Table } from "../runtime/table/format.js";
export type { DiffReport, FormatOptions, TestReport };
export type { Params, ParamValue } from "./policy/params.js";
export type { CompileOptions } from "./compile.js";
export type { Diagnostic } from "./diagnostics/diagnostic.js";
export type { ExportedSettings } from "./targets/claude/to-settings.js";
export type { CompilerHost } from "./host.js";
export { compileRules } from "./targets/claude/compile-rules.js";
export type { LoadOptions } from "./targets/claude/settings/load.js";

export interface CompileResult {
  /** Absent if there is an error. */
  readonly table?: Table;
  readonly diagnostics: Diagnostic[];
}

/** Compiles a policy, refuses deny and ask rules that can never match, and proves its `never` statements. It runs no tests. */
export function compile(source: string, options?: CompileOptions): CompileResult {
  const compilation = compileOnNode(source, options);
  if (!isCompiled(compilation)) return { diagnostics: [...compilation.diagnostics] };
  // The table may be for a program with tools of its own.
  const { policy } = compilation;
  const rules = policy.rules.filter(({ subject, pattern = "" }) => subject !== "tool" || !isOwnToolName(pattern));
  const dead = findDeadGuards({ ...compilation, policy: { ...policy, rules } });
  const diagnostics = [...compilation.diagnostics, ...dead, ...verifyInvariants(compilation)];
  return hasErrors(diagnostics) ? { diagnostics } : { table: compilation.table, diagnostics };
}

export interface CheckResult {
  /** There is no error. Warnings may remain. */
  readonly ok: boolean;
  readonly diagnostics: Diagnostic[];
}

export interface TestRun extends CheckResult {
  /** Empty if the policy does not compile. */
  readonly tests: TestReport[];
}

/** Runs a policy's tests and proves its `never` statements, as `permc test` does. */
export function testPolicy(source: string, options?: CompileOptions): TestRun {
  const compilation = compileOnNode(source, options);
  const { results = [], diagnostics: failures = [] } = isCompiled(compilation) ? verify(compilation) : {};
  const diagnostics = [...compilation.diagnostics, ...failures];
  return { ok: !hasErrors(diagnostics), tests: results.map(reportOf), diagnostics };
}

/** What `permc check` finds in a policy taken alone, the gravest first. */
export function checkPolicy(source: string, options?: CompileOptions): CheckResult {
  const compilation = compileOnNode(source, options);
  const diagnostics = gravestFirst([...compilerFindings(compilation), ...lint(compilation)]);
  return { ok: !hasErrors(diagnostics), diagnostics };
}

export interface DiffResult {
  /** As `permc diff --json` has it. Absent if a side has an error. */
  readonly report?: DiffReport;
  readonly diagnostics: Diagnostic[];
}

/** Compares two policies by what they decide, as `permc diff` does. The options hold for both. */
export function diffPolicies(before: string, after: string, options: CompileOptions = {}): DiffResult {
  const { path = DEFAULT_POLICY, scope = defaultScope(path), params } = options;
  const load = (text: string) => {
    const file = {
      name: path,
      path,
      host: hostOf(options),
      params,
      source: new SourceText(path, text),
      isPolicy: true,
    };
    return loadSide(file, scope, file);
  };
  const [from, to] = [load(before), load(after)];
  const report = compare(from, to);
  return { ...(report && { report }), diagnostics: [...from.diagnostics, ...to.diagnostics] };
}

export interface FormatResult {
  /** Absent if the policy does not parse. */
  readonly source?: string;
  readonly diagnostics: Diagnostic[];
}

/** Formats a policy as `permc fmt` does. It reads no prettier configuration. */
export async function formatPolicy(
  source: string,
  { path = DEFAULT_POLICY, ...layout }: FormatOptions & { readonly path?: string } = {},
): Promise<FormatResult> {
  const text = new SourceText(path, source);
  const diagnostics = parse(source).problems.map((it): Diagnostic => ({
    severity: "error",
    ...it,
    ...text.locate(it),
  }));
  return diagnostics.length > 0 ? { diagnostics } : { source: await format(source, layout), diagnostics };
}

/** Writes a policy that decides as a settings file does. */
export function importSettings(text: string, options?: ImportOptions): ImportResult {
  return importOn(text, nodeHost, options);
}

/** The table that decides as Claude Code would when started with these options. */
export function loadSettings(options: LoadOptions): LoadedSettings {
  return loadOn(options, nodeHost);
}

/** `hookFile` says where a local, user or managed hook is, if not beside that scope's usual settings file. */
export function toSettings(table: Table, hookFile?: string): ExportedSettings {
  return exportOn(table, nodeHost, hookFile);
}

function compileOnNode(source: string, options: CompileOptions = {}): Compilation {
  return compilePolicy(source, { ...options, host: hostOf(options) });
}

function hostOf({ host }: CompileOptions): SystemHost {
  return host ? withFiles(nodeHost, host) : nodeHost;
}
