import type { Command } from "commander";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { CallOptions, ModeName } from "../../runtime/call.js";
import { createEngine, type Engine } from "../../runtime/engine.js";
import type { Table } from "../../runtime/table/format.js";
import { type Compiled, isCompiled } from "../compile.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { type InstalledHook, installedHooks, withHooks } from "../hook/installed.js";
import { loadSettings } from "../native/load-settings.js";
import { ancestors, projectRootOf } from "../project.js";
import { modeOption } from "./command.js";
import { printDiagnostics, UsageError } from "./output.js";
import { compileFile, findPolicy, printPolicyDiagnostics } from "./policy-file.js";

export interface SessionFlags {
  readonly policy?: string;
  readonly settings?: boolean;
  readonly mode?: ModeName;
  readonly agent?: string;
  readonly cwd?: string;
}

/** The rules that `explain`, `eval` and `replay` put calls to. */
export interface Session {
  readonly table: Table;
  readonly engine: Engine;
  /** The project root, absolute. */
  readonly root: string;
  readonly options: CallOptions & { readonly cwd: string };
  readonly diagnostics: readonly Diagnostic[];
  /** Absent when the rules are those of the settings files. */
  readonly compiled?: Compiled;
  /** The generated hooks that those files register. */
  readonly hooks?: readonly InstalledHook[];
}

export function withSessionFlags(command: Command): Command {
  return command
    .option("--policy <file>", "the policy (default: the nearest .claude/policy.perm)")
    .option("--settings", "use the settings that the client would load, not a policy")
    .addOption(modeOption())
    .option("--agent <name>", "the subagent that makes the call")
    .option("--cwd <directory>", "the working directory (default: the current one)");
}

/** Prints the diagnostics, and gives nothing if the policy has an error. */
export function openSession(flags: SessionFlags): Session | undefined {
  if (flags.policy !== undefined && flags.settings)
    throw new UsageError("give either --policy or --settings, not both");
  const cwd = resolve(flags.cwd ?? ".");
  if (statSync(cwd, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`\`${cwd}\` is not a directory`);
  const path = flags.settings ? undefined : (flags.policy ?? findPolicy(cwd));
  const options = { cwd, mode: flags.mode, agent: flags.agent };
  if (path !== undefined) return openPolicy(path, options);
  const session = openSettings(options);
  printDiagnostics(session.diagnostics, []);
  return session;
}

export function openSettings(options: Session["options"]): Session {
  const root = options.cwd;
  const loaded = loadSettings({ cwd: root });
  const hooks = installedHooks(loaded, root);
  const engine = withHooks(createEngine(loaded.table, { cwd: root }), loaded.table, hooks, root);
  // A table has room for one hook, which is what `replay` goes by.
  const table = { ...loaded.table, hook: hooks[0]?.table?.hook };
  return { table, engine, root, options, diagnostics: loaded.diagnostics, hooks };
}

function openPolicy(path: string, options: Session["options"]): Session | undefined {
  const compiled = compileFile(path);
  printPolicyDiagnostics(compiled, compiled.diagnostics);
  if (!isCompiled(compiled)) return undefined;
  const { table, diagnostics } = compiled;
  const root = (table.scope === "user" ? undefined : projectRootOf(path)) ?? options.cwd;
  // A policy describes a session that starts at the project root, wherever its shell has gone since.
  const start = ancestors(options.cwd).includes(root) ? root : options.cwd;
  return { table, engine: createEngine(table, { cwd: start, root }), root, options, diagnostics, compiled };
}
