import { homedir } from "node:os";
import type { Call, CallOptions, Decision, Mode } from "./call.js";
import type { Context } from "./context.js";
import type { Part } from "./finding.js";
import { type Host, nodeHost } from "./host.js";
import type { Matcher } from "./matcher.js";
import { effectiveMode } from "./modes.js";
import { Workspace } from "./paths/workspace.js";
import { runSteps } from "./steps.js";
import type { Table } from "./table/format.js";
import { TableMatcher } from "./table/table-matcher.js";

export interface EngineOptions {
  /** Where the session started. */
  readonly cwd: string;
  readonly home?: string;
  /** The project root; defaults to `cwd`. */
  readonly root?: string;
  readonly host?: Host;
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
}

export function createEngine(table: Table, options: EngineOptions): Engine {
  return createEngineWith(new TableMatcher(table), table, options);
}

/** An engine that finds rules with `rules` in place of the table's own rows. */
export function createEngineWith(rules: Matcher, { settings }: Table, options: EngineOptions): Engine {
  const { cwd, home = homedir(), root = cwd, host = nodeHost } = options;
  const workspace = new Workspace({ cwd, home, root }, settings.permissions.additionalDirectories ?? [], host);
  const autoRules = rules.withoutBroadRules();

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
  };
}
