import { dirname, relative, resolve } from "node:path";
import { type Scope, SCOPES } from "../runtime/core/index.js";
import type { SystemHost } from "../runtime/host.js";
import type { Table } from "../runtime/table/format.js";
import { type Diagnostic, hasErrors } from "./diagnostics/diagnostic.js";
import { LimitExceeded, Reporter } from "./diagnostics/reporter.js";
import type { CompilerHost } from "./host.js";
import { Loader, type PolicyFile } from "./policy/load.js";
import { toPosix } from "./policy/locate.js";
import type { Params } from "./policy/params.js";
import type { HookSetting, Policy, PolicyRule } from "./policy/policy.js";
import { resolvePolicy } from "./policy/resolve.js";
import { DEFAULT_POLICY, defaultScope, projectRootOf } from "./project-root.js";
import { buildHookProgram } from "./table/hook-rules.js";
import { type Lowering, lowerPolicy, toTableRule } from "./targets/claude/lower/lower.js";
import { isObstacle, nativeSelector } from "./targets/claude/lower/native-form.js";
import { buildTable } from "./targets/claude/rows/build.js";
import { SETTINGS_SCHEMA as schema } from "./targets/claude/settings/schema.js";

export interface CompileOptions {
  /** Where the source is, or would be: `use` starts there. Defaults to `.claude/policy.perm`. */
  readonly path?: string;
  /** Defaults to `local` for `NAME.local.perm`, and otherwise to `project`. */
  readonly scope?: Scope;
  readonly host?: CompilerHost;
  /** Names that every file can use as if `let` defined them. Their values are literal text, never patterns. */
  readonly params?: Params;
}

/** The options inside the compiler, where there is no default host. */
export type HostedOptions = Omit<CompileOptions, "host"> & { readonly host: SystemHost };

/** The result of each phase that ran. A phase does not run after an error in an earlier one. */
export interface Compilation {
  /** The project root, absolute. */
  readonly root: string;
  /** The file system that the policy was read from. */
  readonly host: SystemHost;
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

/** Parse, resolve, lower and index. It runs no tests, proves no invariants and looks for no dead guards. */
export function compilePolicy(source: string, options: HostedOptions): Compilation {
  const { path: file = DEFAULT_POLICY, scope = defaultScope(file), host } = options;
  if (!SCOPES.includes(scope)) throw new TypeError(`\`scope\` must be one of ${SCOPES.join(", ")}`);
  const path = resolve(host.cwd(), file);
  const project = projectRootOf(path);
  // Outside a project the table's names start at the policy, so that they do not depend on where permc is run.
  const base = project ?? dirname(path);
  const reporter = new Reporter();
  const loader = new Loader(base, host, reporter);
  const result = { root: project ?? host.cwd(), host, files: loader.files, diagnostics: reporter.diagnostics };
  try {
    loader.load({ path, file, name: toPosix(relative(base, path)) }, source);
    if (hasErrors(reporter.diagnostics)) return result;
    const policy = resolvePolicy(
      loader.files,
      { scope, root: result.root, host, reporter, schema },
      options.params ?? {},
    );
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
  const nameOf = tableNames(files);
  const rules = lowering.lowered.map((lowered) => toTableRule(lowered, policy, nameOf));
  const table = { ...buildTable(rules, policy.settings), scope: policy.scope };
  return { lowering, table: policy.hook ? withHookRules({ policy, files, lowering, table }, policy.hook) : table };
}

/** The table with the evaluator's rules in it. By default they are enforced, whatever the policy says of the hook. */
export function withHookRules(
  { policy, files, lowering, table }: Pick<Compiled, "policy" | "files" | "lowering" | "table">,
  hook: Pick<HookSetting, "observe" | "log"> = { observe: false },
): Table {
  const nameOf = tableNames(files);
  const describe = (rule: PolicyRule) => {
    const native = nativeSelector(rule, rule.effect, policy.scope);
    return isObstacle(native) ? undefined : toTableRule({ native, rule }, policy, nameOf);
  };
  return { ...table, hook: buildHookProgram(policy, hook, lowering.hookOnly, describe, nameOf) };
}

/** Gives a file's name as the table records it. */
function tableNames(files: readonly PolicyFile[]): (file: string) => string {
  const names = new Map(files.map(({ file, name }) => [file, name]));
  return (file) => names.get(file) ?? file;
}
