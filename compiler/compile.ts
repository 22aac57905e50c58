import { dirname, relative, resolve } from "node:path";
import { type Scope, SCOPES, type Table } from "../runtime/table/format.js";
import { type Diagnostic, hasErrors } from "./diagnostics/diagnostic.js";
import { LimitExceeded, Reporter } from "./diagnostics/reporter.js";
import { lowerHook } from "./hook/lower.js";
import { type CompilerHost, nodeCompilerHost } from "./host.js";
import { type Lowering, lowerPolicy, toTableRule } from "./lower/lower.js";
import type { Lowered } from "./lower/order.js";
import type { Policy } from "./policy.js";
import { DEFAULT_POLICY, defaultScope, projectRootOf } from "./project.js";
import { Loader, type PolicyFile } from "./resolve/load.js";
import { toPosix } from "./resolve/locate.js";
import { resolvePolicy } from "./resolve/resolve.js";
import { buildTable } from "./table/build.js";

export interface CompileOptions {
  /** Where the source is, or would be: `use` starts there. Defaults to `.claude/policy.perm`. */
  readonly path?: string;
  /** Defaults to `local` for `NAME.local.perm`, and otherwise to `project`. */
  readonly scope?: Scope;
  readonly host?: CompilerHost;
}

/** The result of each phase that ran. A phase does not run after an error in an earlier one. */
export interface Compilation {
  /** The project root, absolute. */
  readonly root: string;
  /** The entry file comes last. */
  readonly files: readonly PolicyFile[];
  readonly policy?: Policy;
  readonly lowering?: Lowering;
  /** Absent if there is an error. */
  readonly table?: Table;
  readonly diagnostics: readonly Diagnostic[];
}

export type Compiled = Required<Compilation>;

export function isCompiled(compilation: Compilation): compilation is Compiled {
  return compilation.table !== undefined;
}

/** Parse, resolve, lower and index. It runs no tests and proves no invariants. */
export function compilePolicy(source: string, options: CompileOptions = {}): Compilation {
  const { path: file = DEFAULT_POLICY, scope = defaultScope(file), host = nodeCompilerHost } = options;
  if (!SCOPES.includes(scope)) throw new TypeError(`\`scope\` must be one of ${SCOPES.join(", ")}`);
  const path = resolve(file);
  const project = projectRootOf(path);
  // Outside a project the table's names start at the policy, so that they do not depend on where permc is run.
  const base = project ?? dirname(path);
  const reporter = new Reporter();
  const loader = new Loader(base, host, reporter);
  const result = { root: project ?? resolve(), files: loader.files, diagnostics: reporter.diagnostics };
  try {
    loader.load({ path, file, name: toPosix(relative(base, path)) }, source);
    if (hasErrors(reporter.diagnostics)) return result;
    const policy = resolvePolicy(loader.files, { scope, root: result.root, host, reporter });
    return { ...result, policy, ...emit(policy, loader.files, reporter) };
  } catch (cause) {
    if (!(cause instanceof LimitExceeded)) throw cause;
    reporter.report(cause.problem, cause.location);
    return result;
  }
}

function emit(
  policy: Policy,
  files: readonly PolicyFile[],
  reporter: Reporter,
): Pick<Compilation, "lowering" | "table"> {
  const lowering = lowerPolicy(policy, reporter);
  if (hasErrors(reporter.diagnostics)) return { lowering };
  const names = new Map(files.map(({ file, name }) => [file, name]));
  const toRule = (lowered: Lowered) => toTableRule(lowered, policy, (file) => names.get(file) ?? file);
  const table = { ...buildTable(lowering.lowered.map(toRule), policy.settings), scope: policy.scope };
  const hook = policy.hook && lowerHook(policy, policy.hook, lowering.hookOnly, toRule);
  return { lowering, table: hook ? { ...table, hook } : table };
}
