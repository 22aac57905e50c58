import { type Call, type CallOptions, type Decision, refuseMalformed } from "./call.js";
import { type Action, EFFECTS, type Mode, RuleIndex } from "./core/index.js";
import { branchReader } from "./git/branches.js";
import { type Places, workspaceAt } from "./host.js";
import type { Table } from "./table/format.js";
import { checkTable } from "./table/load.js";
import { lineOf } from "./targets/actions.js";
import type { Adapter } from "./targets/adapter.js";
import { adapterOf } from "./targets/adapters.js";
import { partsOf } from "./targets/answer.js";
import { BYPASS, withoutPrompt } from "./targets/bypass.js";
import type { Context } from "./targets/claude/context.js";
import type { Part } from "./targets/claude/finding.js";
import { type Answer, runHook } from "./targets/claude/hook.js";
import { listsOf, type Matcher } from "./targets/claude/matcher.js";
import { effectiveMode } from "./targets/claude/modes.js";
import { withTrustedDirectories } from "./targets/claude/paths/outside-blocks.js";
import { LayeredMatcher, withoutAllowRules } from "./targets/claude/rows/layers.js";
import { TableMatcher } from "./targets/claude/rows/table-matcher.js";
import { readNativeRules } from "./targets/claude/rules/table-rules.js";
import { type HookAnswer, runSteps } from "./targets/claude/steps.js";
import { removingRule } from "./targets/claude/tools/assess.js";
import { judgeCall, modeFor, rulesFor } from "./targets/judge.js";
import { sessionAt } from "./targets/session.js";

export type { PlaceOptions as EngineOptions } from "./host.js";

export interface Explanation extends Decision {
  /** The mode in effect. */
  readonly mode: Mode;
  /** For a shell line, what was found for each command. */
  readonly parts: readonly Part[];
  /** Under `enforce hook`, all that the call does: its commands, files and hosts. */
  readonly actions: readonly Action[];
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
  /** Adds the rules of another table, such as one from `compileRules`. Its settings are not taken over. */
  addRules(table: Table): void;
  /** Adds working directories, as `/add-dir` does. */
  addDirectories(paths: readonly string[]): void;
}

/** Throws a `TableError` for a table that is damaged or of another version. */
export function createEngineAt(table: Table, places: Places): Engine {
  const checked = checkTable(table);
  return createEngineWith(new TableMatcher(checked), checked, places);
}

/** An engine that finds rules with `matcher` in place of the table's own rows. */
export function createEngineWith(matcher: Matcher, table: Table, places: Places): Engine {
  const { scope } = table;
  const settings = withTrustedDirectories(table);
  let directories = settings.permissions.additionalDirectories ?? [];
  let workspace = workspaceAt(places, directories);
  let rules = matcher;
  let autoRules = rules.withoutBroadRules();
  let program = table.hook;
  let hookRules: RuleIndex | undefined;
  const targetRules = new Map<Adapter, RuleIndex>();
  const approves = scope === "managed" || !settings.allowManagedPermissionRulesOnly;
  const { blockReadsOutsideWorkingDirectories: reads, blockWritesOutsideWorkingDirectories: writes } =
    settings.permissions;

  function ask(call: Call, context: Context, given: CallOptions | undefined) {
    if (!program) return undefined;
    const { mode, cwd: here, agent } = context;
    hookRules ??= new RuleIndex(program.rules);
    return runHook(hookRules, call, {
      workspace,
      cwd: here,
      mode,
      agent,
      env: given?.env ?? places.env ?? {},
      context: given?.context,
      branchesOf: branchReader(given?.branch),
      trace: given?.trace,
      approves,
      explains: context.parts !== undefined,
      runners: program.runners,
      blocksOutside: reads || writes,
    });
  }

  function contextFor(call: CallOptions | undefined, parts: Part[] | undefined): Context {
    const mode = effectiveMode(call?.mode, settings);
    if (call?.hook && !EFFECTS.includes(call.hook))
      throw new TypeError(`\`hook\` must be one of ${EFFECTS.join(", ")}`);
    return {
      rules: mode === "auto" ? autoRules : rules,
      settings: call?.unsandboxed ? { ...settings, sandbox: undefined } : settings,
      workspace,
      mode,
      cwd: call?.cwd === undefined ? workspace.cwd : workspace.resolve(call.cwd, workspace.cwd),
      agent: call?.agent,
      hook: call?.hook,
      parts,
    };
  }

  function run(call: Call, context: Context, given: CallOptions | undefined, actions?: Action[]): Decision {
    const refusal = refuseMalformed(call);
    if (refusal) return refusal;
    const other = context.hook && { decision: context.hook, reason: `a PreToolUse hook answered ${context.hook}` };
    const { answer: own, analysis, ruling } = (program?.observe ? undefined : ask(call, context, given)) ?? {};
    for (const action of (actions && analysis?.actions) ?? []) actions?.push(action);
    // The hook approves more lines than Claude Code's own rules can, so its reason is the one that tells what to change.
    const held = approves && call.tool === "Bash" && context.mode !== "auto" && !ruling?.effect ? ruling : undefined;
    const decision = own ? runWithAnswer(call, context, own, other) : runSteps(call, context, other, held?.reason);
    if (context.parts && ruling && ruling.effect !== "allow" && approves) {
      const isHooksReason =
        held !== undefined && decision.step === "callback" && decision.reason.startsWith(held.reason);
      (isHooksReason ? useRuledParts : preferRuledParts)(context.parts, partsOf(ruling.verdicts, lineOf(call)));
    }
    return decision;
  }

  /** Any other target goes by the hook alone, so this is what it does once the policy is built for it and enforced. */
  function explainFor(adapter: Adapter, call: Call, given: CallOptions = {}, explains = false): Explanation {
    // `bypassPermissions` is the target's own switch. Any other mode stands in for the policy's.
    const [named, bypass] = given.mode === "bypassPermissions" ? [undefined, BYPASS[adapter.name]] : [given.mode];
    const own = modeFor(named && effectiveMode(named, settings), settings.permissions.defaultMode);
    const mode = bypass ? "bypassPermissions" : own;
    const refusal = refuseMalformed(call);
    if (refusal) return { ...refusal, mode, parts: [], actions: [] };
    const index =
      targetRules.get(adapter) ?? rulesFor(adapter, program?.rules ?? readNativeRules(listsOf(rules).flat()));
    targetRules.set(adapter, index);
    const session = sessionAt({ settings, hook: program }, places, given, own, workspace);
    const reported = bypass === "reported" ? mode : undefined;
    const judged = judgeCall(adapter, index, call, { ...session, explains, reported });
    const { answer, step, actions } = bypass === "runs" ? withoutPrompt(judged) : judged;
    const { message: _message, ...decision } = answer;
    return { ...decision, step, mode, actions };
  }

  return {
    decide(call, callOptions) {
      const adapter = adapterOf(callOptions?.target);
      if (!adapter) return run(call, contextFor(callOptions, undefined), callOptions);
      const { mode: _mode, parts: _parts, actions: _actions, ...decision } = explainFor(adapter, call, callOptions);
      return decision;
    },
    explain(call, callOptions) {
      const adapter = adapterOf(callOptions?.target);
      if (adapter) return explainFor(adapter, call, callOptions, true);
      const parts: Part[] = [];
      const context = contextFor(callOptions, parts);
      const actions: Action[] = [];
      return { ...run(call, context, callOptions, actions), mode: context.mode, parts, actions };
    },
    hookAnswer(call, callOptions) {
      const refusal = program && refuseMalformed(call);
      if (refusal) return { decision: "deny", reason: refusal.reason, message: refusal.reason, parts: [] };
      return ask(call, contextFor(callOptions, undefined), callOptions)?.answer;
    },
    removedTools: (names) => [...names].filter((name) => removingRule(rules, name)),
    addRules(table) {
      const added = checkTable(table);
      targetRules.clear();
      const layer = new TableMatcher(settings.allowManagedPermissionRulesOnly ? withoutAllowRules(added) : added);
      const own = added.hook?.observe ? undefined : added.hook;
      if (program ?? own) {
        const more = (own?.rules ?? readNativeRules(added.rules)).filter(
          ({ rule }) => approves || rule.effect !== "allow",
        );
        const { runners = [], rules: earlier = readNativeRules(listsOf(rules).flat()) } = program ?? {};
        program = { ...program, runners: [...runners, ...(own?.runners ?? [])], rules: [...earlier, ...more] };
        hookRules = undefined;
      }
      rules = new LayeredMatcher([rules, layer]);
      autoRules = rules.withoutBroadRules();
    },
    addDirectories(paths) {
      directories = [...directories, ...paths];
      workspace = workspaceAt(places, directories);
    },
  };
}

/** Claude Code finds no rule for a command that only the hook's rules cover, so there the hook's finding is shown. */
function preferRuledParts(parts: Part[], ruled: readonly Part[]): void {
  const byStart = new Map(ruled.map((part) => [part.start, part]));
  for (const [at, part] of parts.entries()) {
    const found = byStart.get(part.start);
    if (part.kind === "unapproved" && found?.rule) parts[at] = found;
  }
}

/** Shows the hook's findings in place of Claude Code's, and keeps the remedies that Claude Code's have. */
function useRuledParts(parts: Part[], ruled: readonly Part[]): void {
  if (ruled.length === 0) return;
  const remedies = new Map(parts.map(({ start, remedy }) => [start, remedy]));
  parts.length = 0;
  for (const part of ruled) {
    const remedy = part.kind === "unapproved" ? remedies.get(part.start) : undefined;
    parts.push(remedy === undefined ? part : { ...part, remedy });
  }
}

/** The strictest hook wins. Where Claude Code's own rules decide just as the hook does, the decision names those. */
function runWithAnswer(call: Call, context: Context, own: Answer, other: HookAnswer | undefined): Decision {
  const answer = other && EFFECTS.indexOf(other.decision) < EFFECTS.indexOf(own.decision) ? other : own;
  const { updatedInput } = own;
  const changed = updatedInput ? { ...call, input: updatedInput } : call;
  const decision = runSteps(changed, { ...context, hook: answer.decision }, answer);
  if (updatedInput && decision.decision !== "deny") Object.assign(decision, { updatedInput });
  if (decision.step !== "hook" || answer !== own) return decision;
  const native = updatedInput
    ? undefined
    : runSteps(call, { ...context, hook: undefined, parts: undefined }, undefined);
  const isAlike =
    native?.decision === own.decision && (own.decision === "allow" || native.rule?.effect === own.decision);
  if (isAlike) return native;
  if (own.parts.length > 0) context.parts?.splice(0, Infinity, ...own.parts);
  return decision;
}
