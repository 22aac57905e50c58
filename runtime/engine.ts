import { homedir } from "node:os";
import { type Call, type CallOptions, type Decision, EFFECTS, type Mode, refuseMalformed } from "./call.js";
import type { Context } from "./context.js";
import type { Part } from "./finding.js";
import { type Answer, Hook } from "./hook/answer.js";
import { type Host, nodeHost } from "./host.js";
import type { Matcher } from "./matcher.js";
import { effectiveMode } from "./modes.js";
import { withTrustedDirectories } from "./paths/fence.js";
import { Workspace } from "./paths/workspace.js";
import { type HookAnswer, runSteps } from "./steps.js";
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
  /**
   * What the policy's PreToolUse hook answers: undefined if it has nothing to add, or if there is no `enforce hook`.
   * Under `observe` this is what it would answer, which `decide` does not heed.
   */
  hookAnswer(call: Call, options?: CallOptions): Answer | undefined;
  /** Those of `names` that a bare deny rule takes out of the model's view. */
  removedTools(names: Iterable<string>): string[];
  /** Adds the native rules of another table, such as one from `compileRules`. Its settings are not taken over. */
  addRules(table: Table): void;
  /** Adds working directories, as `/add-dir` does. */
  addDirectories(paths: readonly string[]): void;
}

/** Throws a `TableError` for a table that is damaged or of another version. */
export function createEngine(table: Table, options: EngineOptions): Engine {
  if (typeof options?.cwd !== "string") throw new TypeError("`createEngine` needs a `cwd`");
  return createEngineWith(new TableMatcher(checkTable(table)), table, options);
}

/** An engine that finds rules with `matcher` in place of the table's own rows. */
export function createEngineWith(matcher: Matcher, table: Table, options: EngineOptions): Engine {
  const { scope, hook: program } = table;
  const settings = withTrustedDirectories(table);
  const { cwd, home = homedir(), root = cwd, host = nodeHost, platform } = options;
  const places = { cwd, home, root, platform };
  let directories = settings.permissions.additionalDirectories ?? [];
  let workspace = new Workspace(places, directories, host);
  let rules = matcher;
  let autoRules = rules.withoutBroadRules();
  const hook = program && new Hook(program, scope === "managed" || !settings.allowManagedPermissionRulesOnly);
  const enforced = program?.observe ? undefined : hook;

  function contextFor(call: CallOptions | undefined, parts: Part[] | undefined): Context {
    const mode = effectiveMode(call?.mode, settings);
    if (call?.hook && !EFFECTS.includes(call.hook))
      throw new TypeError(`\`hook\` must be one of ${EFFECTS.join(", ")}`);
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
    const other = context.hook && { decision: context.hook, reason: `a PreToolUse hook answered ${context.hook}` };
    const own = enforced?.answer(call, context);
    return own ? runWithAnswer(call, context, own, other) : runSteps(call, context, other);
  }

  return {
    decide: (call, callOptions) => run(call, contextFor(callOptions, undefined)),
    explain(call, callOptions) {
      const parts: Part[] = [];
      const context = contextFor(callOptions, parts);
      return { ...run(call, context), mode: context.mode, parts };
    },
    hookAnswer(call, callOptions) {
      const refusal = hook && refuseMalformed(call);
      if (refusal) return { decision: "deny", reason: refusal.reason, message: refusal.reason, parts: [] };
      return hook?.answer(call, contextFor(callOptions, undefined));
    },
    removedTools: (names) => [...names].filter((name) => removingRule(rules, name)),
    addRules(table) {
      const added = checkTable(table);
      const layer = new TableMatcher(settings.allowManagedPermissionRulesOnly ? withoutAllowRules(added) : added);
      if (hook && (layer.has("deny", "Bash") || layer.has("ask", "Bash"))) hook.hasUnseenRules = true;
      rules = new LayeredMatcher([rules, layer]);
      autoRules = rules.withoutBroadRules();
    },
    addDirectories(paths) {
      directories = [...directories, ...paths];
      workspace = new Workspace(places, directories, host);
    },
  };
}

/** The strictest hook wins. Where a native rule stops the call just as the hook does, the decision names that rule. */
function runWithAnswer(call: Call, context: Context, own: Answer, other: HookAnswer | undefined): Decision {
  const answer = other && EFFECTS.indexOf(other.decision) < EFFECTS.indexOf(own.decision) ? other : own;
  const decision = runSteps(call, { ...context, hook: answer.decision }, answer);
  if (decision.step !== "hook" || answer !== own) return decision;
  const native = runSteps(call, { ...context, hook: undefined, parts: undefined }, undefined);
  if (native.decision === "deny" && native.rule?.effect === own.rule?.effect && native.rule) return native;
  if (own.parts.length > 0) context.parts?.splice(0, Infinity, ...own.parts);
  return decision;
}
