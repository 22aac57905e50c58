import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { CallOptions, ModeName } from "../../runtime/call.js";
import type { Input } from "../../runtime/core/index.js";
import type { Engine } from "../../runtime/engine.js";
import { createEngine, nodeHost } from "../../runtime/node.js";
import type { Table } from "../../runtime/table/format.js";
import { anchoringsOf } from "../../runtime/targets/claude/paths/worktrees.js";
import { TARGET_NAMES, type TargetName } from "../../runtime/targets/names.js";
import { withStartingMode } from "../analysis/testing/starting-mode.js";
import { type Compiled, isCompiled } from "../compile.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { ancestors, projectRootOf } from "../project-root.js";
import { type InstalledHook, installedHooks, withHooks } from "../targets/claude/hook/installed.js";
import { loadSettings } from "../targets/claude/settings/load.js";
import { modeOption } from "./command.js";
import { givenBy } from "./given.js";
import { printDiagnostics, UsageError } from "./output.js";
import { compileFile, findPolicy, printPolicyDiagnostics } from "./policy-file.js";

export interface SessionFlags {
  readonly policy?: string;
  readonly settings?: boolean;
  readonly target?: TargetName;
  readonly mode?: ModeName;
  readonly agent?: string;
  readonly cwd?: string;
  readonly branch?: string;
  readonly env?: Input;
  readonly context?: Input;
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
    .option("--settings", "use the settings that Claude Code would load, not a policy")
    .addOption(
      new Option("--target <name>", "the coding agent that makes the call (default: claude)")
        .choices(TARGET_NAMES)
        .conflicts("settings"),
    )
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
  const options = { cwd, target: flags.target, mode: flags.mode, agent: flags.agent, ...givenBy(flags) };
  if (path !== undefined) return openPolicy(path, options);
  if ((flags.target ?? "claude") !== "claude")
    throw new UsageError("--target needs a policy", "run `permc init` to start one");
  const session = openSettings(options);
  printDiagnostics(session.diagnostics, []);
  return session;
}

export function openSettings(options: Session["options"]): Session {
  const root = options.cwd;
  const loaded = loadSettings({ cwd: root, asCli: true }, nodeHost);
  const hooks = installedHooks(loaded, root, nodeHost);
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
  // A policy describes a session that starts at the project root, wherever its shell has gone since, or in a worktree.
  const start = ancestors(options.cwd).includes(root) ? root : options.cwd;
  const [current] = anchoringsOf(root, start, options.cwd, nodeHost);
  const places = current.cwd === start ? { cwd: start, root } : current;
  return { table, engine: createEngine(withStartingMode(table), places), root, options, diagnostics, compiled };
}
