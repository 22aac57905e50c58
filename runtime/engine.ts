import { homedir } from "node:os";
import { type Call, type CallOptions, type Decision, type Mode, refuseMalformed } from "./call.js";
import type { Context } from "./context.js";
import type { Part } from "./finding.js";
import { type Host, nodeHost } from "./host.js";
import type { Matcher } from "./matcher.js";
import { effectiveMode } from "./modes.js";
import { Workspace } from "./paths/workspace.js";
import { runSteps } from "./steps.js";
import type { Table } from "./table/format.js";
import { LayeredMatcher, withoutAllowRules } from "./table/layers.js";
import { checkTable } from "./table/load.js";
import { TableMatcher } from "./table/table-matcher.js";
import { removingRule } from "./tools/removed.js";

export interface EngineOptions {
  /** Where the session started. */
  readonly cwd: string;
  readonly home?: string;
  /** The project root; defaults to `cwd`. */
  readonly root?: string;
  readonly host?: Host;
  /** A value of `process.platform`, which is the default. With `win32`, paths are read as Windows paths. */
  readonly platform?: string;
}

export interface Explanation extends Decision {
  /** The mode in effect. */
  readonly mode: Mode;
  /** For a shell line, what was found for each command. */
  readonly parts: readonly Part[];
}

export interface Engine {
  decide(call: Call, options?: CallOptions): Decision;
  /** As `decide`, with the detail that a person wants. */
  explain(call: Call, options?: CallOptions): Explanation;
  /** Those of `names` that a bare deny rule takes out of the model's view. */
  removedTools(names: Iterable<string>): string[];
  /** Adds the native rules of another table, such as one from `compileRules`. Its settings are not taken over. */
  addRules(table: Table): void;
  /** Adds working directories, as `/add-dir` does. */
  addDirectories(paths: readonly string[]): void;
}

/** Throws a `TableError` for a table that is damaged or of another version. */
export function createEngine(table: Table, options: EngineOptions): Engine {
  return createEngineWith(new TableMatcher(checkTable(table)), table, options);
}

/** An engine that finds rules with `matcher` in place of the table's own rows. */
export function createEngineWith(matcher: Matcher, { settings }: Table, options: EngineOptions): Engine {
  const { cwd, home = homedir(), root = cwd, host = nodeHost, platform } = options;
  const places = { cwd, home, root, platform };
  let directories = settings.permissions.additionalDirectories ?? [];
  let workspace = new Workspace(places, directories, host);
  let rules = matcher;
  let autoRules = rules.withoutBroadRules();

  function contextFor(call: CallOptions | undefined, parts: Part[] | undefined): Context {
    const mode = effectiveMode(call?.mode, settings);
    return {
      rules: mode === "auto" ? autoRules : rules,
      settings,
      workspace,
      mode,
      cwd: call?.cwd === undefined ? workspace.cwd : workspace.resolve(call.cwd, workspace.cwd),
      agent: call?.agent,
      hook: call?.hook,
      parts,
    };
  }

  function run(call: Call, context: Context): Decision {
    const refusal = refuseMalformed(call);
    if (refusal) return refusal;
    const hook = context.hook && { decision: context.hook, reason: `a PreToolUse hook answered ${context.hook}` };
    return runSteps(call, context, hook);
  }

  return {
    decide: (call, callOptions) => run(call, contextFor(callOptions, undefined)),
    explain(call, callOptions) {
      const parts: Part[] = [];
      const context = contextFor(callOptions, parts);
      return { ...run(call, context), mode: context.mode, parts };
    },
    removedTools: (names) => [...names].filter((name) => removingRule(rules, name)),
    addRules(table) {
      const added = checkTable(table);
      const layer = new TableMatcher(settings.allowManagedPermissionRulesOnly ? withoutAllowRules(added) : added);
      rules = new LayeredMatcher([rules, layer]);
      autoRules = rules.withoutBroadRules();
    },
    addDirectories(paths) {
      directories = [...directories, ...paths];
      workspace = new Workspace(places, directories, host);
    },
  };
}
