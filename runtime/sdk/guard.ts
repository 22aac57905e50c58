import { type Call, type CallOptions, checkContext, type Decision, isModeName } from "../call.js";
import type { Input } from "../core/index.js";
import type { DecisionListener } from "../embedded.js";
import type { Table } from "../table/format.js";
import { effectiveMode } from "../targets/claude/modes.js";
import { checkPromptResult, type Eventually, failure, isStricter, NOBODY_TO_ASK, unlessAborted } from "./callbacks.js";
import type { Judge } from "./judge.js";
import type { CanUseTool, HookCallback, HookInput, HookMatcher, PreToolUseOutput } from "./peer.js";

type PreToolUse = Extract<HookInput, { hook_event_name: "PreToolUse" }>;

export interface GuardOptions {
  /** What `when context.NAME` tests. A function is asked again for each call. */
  readonly context?: Input | ((call: Call) => Input);
  /** Hears the policy's decision on each call, and then the answer if `canUseTool` is reached. If it fails, the call is denied. */
  readonly onDecision?: DecisionListener;
}

/** The callbacks that hold a session to a policy. */
export class Guard {
  /** Only hooks are told the mode, directory and agent, so the latest are kept for `canUseTool`, by subagent. */
  private readonly latest = new Map<string | undefined, CallOptions>();
  /** What the session's earlier policies approved natively. Claude Code can be given more rules, but keeps its first. */
  private readonly granted = new Set<string>();
  private hasStaleGrants = false;

  constructor(
    private judge: Judge,
    private readonly options: GuardOptions,
  ) {}

  replace(judge: Judge): void {
    for (const grant of grantsOf(this.judge.table)) this.granted.add(grant);
    const current = grantsOf(judge.table);
    const hasExceptions = [...current].some((grant) => /^\w+\((?:\.\/)?!/.test(grant));
    this.hasStaleGrants = hasExceptions || [...this.granted].some((grant) => !current.has(grant));
    this.judge = judge;
  }

  /** The policy's hook, and then the caller's, each held to the policy where it changes the input. */
  preToolUse(own: readonly HookMatcher[]): HookMatcher[] {
    const policy: HookCallback = async (event) => {
      const answer = await this.failingClosed(event, async (call, options) => {
        const verdict = this.verdict(call, options);
        await this.options.onDecision?.(verdict ?? this.judge.engine.decide(call, options), call, options);
        return verdict;
      });
      return answer ? { hookSpecificOutput: outputOf(answer) } : {};
    };
    return [{ hooks: [policy], onFailure: "block" }, ...wrapped(own, (hook) => this.watchPreToolUse(hook))];
  }

  /** The caller's hooks that answer in place of a person, who may edit the input too. */
  permissionRequest(own: readonly HookMatcher[]): HookMatcher[] {
    return wrapped(own, (hook) => async (event, ...rest) => {
      const output = await hook(event, ...rest);
      const answer = output && "hookSpecificOutput" in output ? output.hookSpecificOutput : undefined;
      if (answer?.hookEventName !== "PermissionRequest" || answer.decision.behavior !== "allow") return output;
      const approval = answer.decision;
      const verdict = await this.failingClosed(event, (call, options) =>
        this.verdict({ ...call, input: approval.updatedInput ?? call.input }, options),
      );
      return { ...output, hookSpecificOutput: { ...answer, decision: heldTo(verdict, approval) } };
    });
  }

  canUseTool(own: CanUseTool | undefined): CanUseTool {
    return async (tool, input, details) => {
      try {
        const options = this.withContext({ tool, input }, this.latest.get(details.agentID) ?? {});
        const result = await this.prompt(own, [tool, input, details], options);
        // Null says that the caller has answered Claude Code by another channel.
        if (result === null) return result;
        const outcome =
          result.behavior === "allow"
            ? { reason: "`canUseTool` approved it", updatedInput: result.updatedInput }
            : { reason: result.message };
        await this.options.onDecision?.(
          { decision: result.behavior, step: "callback", ...outcome },
          { tool, input },
          options,
        );
        return result;
      } catch (error) {
        return denial(failure("`canUseTool`", error));
      }
    };
  }

  private async prompt(
    own: CanUseTool | undefined,
    [tool, given, details]: Parameters<CanUseTool>,
    options: CallOptions,
  ) {
    const before = this.verdict({ tool, input: given }, options);
    if (before?.decision === "deny") return denial(before.reason);
    if (!own) return denial(NOBODY_TO_ASK);
    const input = before?.updatedInput ?? given;
    const result = await unlessAborted(details.signal, () => own(tool, input, details));
    if (result === null) return result;
    const answer = checkPromptResult(result);
    if (answer.behavior === "deny") return answer;
    const approval = input === given ? answer : { ...answer, updatedInput: answer.updatedInput ?? input };
    return heldTo(this.verdict({ tool, input: approval.updatedInput ?? input }, options), approval);
  }

  /** Where Claude Code could approve by a replaced policy, or in a mode that this one disables, the policy speaks up. */
  private verdict(call: Call, options: CallOptions): Decision | undefined {
    const verdict = this.judge.verdict(call, options);
    if (verdict) return verdict;
    const isDisabled = effectiveMode(options.mode, this.judge.table.settings) !== options.mode;
    return isDisabled || this.hasStaleGrants ? this.judge.unlessAllowed(call, options) : undefined;
  }

  /** Claude Code shows every hook the original input, and applies their answers to the rewritten one. */
  private watchPreToolUse(hook: HookCallback): HookCallback {
    return async (event, ...rest) => {
      const output = await hook(event, ...rest);
      // A hook in plain JavaScript may well return nothing.
      const own = output && "hookSpecificOutput" in output ? output.hookSpecificOutput : undefined;
      if (own?.hookEventName !== "PreToolUse" || !own.updatedInput) return output;
      const { updatedInput: input, permissionDecision: theirs } = own;
      const answer = await this.failingClosed(event, (call, options) =>
        this.answerRewrite(call, { ...call, input }, options, theirs === "allow"),
      );
      if (!answer) return output;
      const overrules = isStricter(answer.decision, theirs === "defer" ? "ask" : theirs);
      const updatedInput = answer.updatedInput ?? input;
      return { ...output, hookSpecificOutput: { ...own, ...(overrules && outputOf(answer)), updatedInput } };
    };
  }

  private answerRewrite(before: Call, after: Call, options: CallOptions, isApproved: boolean): Decision | undefined {
    const answer = this.verdict(after, options);
    if (answer) return answer.decision === "allow" && !answer.updatedInput ? undefined : answer;
    if (isApproved || this.verdict(before, options)?.decision !== "allow") return undefined;
    // The policy's approval of the original would carry over, so it has to be taken back.
    return this.judge.unlessAllowed(after, options);
  }

  private async failingClosed(
    event: HookInput,
    decide: (call: Call, options: CallOptions) => Eventually<Decision | undefined>,
  ): Promise<Decision | undefined> {
    try {
      const { tool_name: tool, tool_input: input, permission_mode: mode, cwd, agent_type: agent } = event as PreToolUse;
      if (!isModeName(mode)) throw new TypeError(`unknown mode \`${mode}\`: upgrade permc`);
      const call = { tool, input: input as Input };
      const options = { mode: mode === "manual" ? "default" : mode, cwd, agent } as const;
      this.latest.set(event.agent_id, options);
      return await decide(call, this.withContext(call, options));
    } catch (error) {
      return { decision: "deny", step: "hook", reason: failure("the policy", error) };
    }
  }

  private withContext(call: Call, options: CallOptions): CallOptions {
    const { context } = this.options;
    return context
      ? { ...options, context: checkContext(typeof context === "function" ? context(call) : context) }
      : options;
  }
}

function grantsOf({ rules, settings }: Table): Set<string> {
  const allowed = rules.flatMap(({ effect, native }) => (effect === "allow" ? native : []));
  return new Set([...allowed, ...(settings.permissions.additionalDirectories ?? [])]);
}

function wrapped(matchers: readonly HookMatcher[], wrap: (hook: HookCallback) => HookCallback): HookMatcher[] {
  return matchers.map((matcher) => ({ ...matcher, hooks: matcher.hooks.map(wrap) }));
}

/** A person can answer an ask, but cannot edit a call into one that is denied, or put guarded files back in a search. */
function heldTo<Approval>(verdict: Decision | undefined, approval: Approval) {
  if (verdict?.decision === "deny") return denial(verdict.reason);
  return verdict?.updatedInput ? { ...approval, updatedInput: verdict.updatedInput } : approval;
}

function outputOf({ decision, reason, updatedInput }: Decision): PreToolUseOutput {
  return {
    hookEventName: "PreToolUse",
    permissionDecision: decision,
    permissionDecisionReason: reason,
    ...(updatedInput && { updatedInput }),
  };
}

function denial(message: string) {
  return { behavior: "deny", message } as const;
}
