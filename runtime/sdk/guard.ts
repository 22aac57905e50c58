import { type Call, type CallOptions, type Effect, type Input, isModeName, refuseMalformed } from "../call.js";
import type { Engine } from "../engine.js";
import { checkPromptResult, failure, isStricter, NOBODY_TO_ASK, unlessAborted } from "./callbacks.js";
import type { CanUseTool, HookCallback, HookInput, HookMatcher, PreToolUseOutput } from "./peer.js";

interface Answer {
  readonly decision: Effect;
  readonly reason: string;
}

type PreToolUse = Extract<HookInput, { hook_event_name: "PreToolUse" }>;

/** The callbacks that hold a session to a policy. */
export class Guard {
  /** Only hooks are told the mode, directory and agent, so the latest are kept for `canUseTool`, by subagent. */
  private readonly latest = new Map<string | undefined, CallOptions>();

  constructor(private readonly engine: Engine) {}

  /** The policy's hook, and then the caller's, each held to the policy where it changes the input. */
  preToolUse(own: readonly HookMatcher[]): HookMatcher[] {
    const policy: HookCallback = async (event) => {
      const answer = this.failingClosed(event, (call, options) => this.answer(call, options));
      return answer ? { hookSpecificOutput: outputOf(answer) } : {};
    };
    const watched = own.map((matcher) => ({ ...matcher, hooks: matcher.hooks.map((hook) => this.watch(hook)) }));
    return [{ hooks: [policy], onFailure: "block" }, ...watched];
  }

  canUseTool(own: CanUseTool | undefined): CanUseTool {
    return async (tool, input, details) => {
      const refusal = (it: Input) => {
        const answer = this.answer({ tool, input: it }, this.latest.get(details.agentID) ?? {});
        return answer?.decision === "deny" ? denial(answer.reason) : undefined;
      };
      try {
        const refused = refusal(input);
        if (refused || !own) return refused ?? denial(NOBODY_TO_ASK);
        const result = await unlessAborted(details.signal, () => own(tool, input, details));
        // Null says that the caller has answered the client by another channel.
        if (result === null) return result;
        const answer = checkPromptResult(result);
        return answer.behavior === "allow" ? (refusal(answer.updatedInput ?? input) ?? answer) : answer;
      } catch (error) {
        return denial(failure("`canUseTool`", error));
      }
    };
  }

  /** The client shows every hook the original input, and applies their answers to the rewritten one. */
  private watch(hook: HookCallback): HookCallback {
    return async (event, ...rest) => {
      const output = await hook(event, ...rest);
      // A hook in plain JavaScript may well return nothing.
      const own = output && "hookSpecificOutput" in output ? output.hookSpecificOutput : undefined;
      if (own?.hookEventName !== "PreToolUse" || !own.updatedInput) return output;
      const { updatedInput: input, permissionDecision: theirs } = own;
      const answer = this.failingClosed(event, (call, options) =>
        this.answerRewrite(call, { ...call, input }, options, theirs === "allow"),
      );
      const overrules = answer && isStricter(answer.decision, theirs === "defer" ? "ask" : theirs);
      return overrules ? { ...output, hookSpecificOutput: { ...own, ...outputOf(answer) } } : output;
    };
  }

  private answerRewrite(before: Call, after: Call, options: CallOptions, isApproved: boolean): Answer | undefined {
    const answer = this.answer(after, options);
    if (answer) return answer.decision === "allow" ? undefined : answer;
    if (isApproved || this.answer(before, options)?.decision !== "allow") return undefined;
    // The policy's approval of the original would carry over, so it has to be taken back.
    const decision = this.engine.decide(after, options);
    return decision.decision === "allow" ? undefined : decision;
  }

  /**
   * What the policy's hook says, or its deny and ask rules. The client has those too, but it gives the model no
   * `because`, and it drops them all if it finds fault with any of the caller's settings.
   */
  private answer(call: Call, options: CallOptions): Answer | undefined {
    const decision = this.engine.decide(call, options);
    const isRestricted = decision.rule !== undefined && decision.rule.effect !== "allow";
    return decision.step === "hook" || isRestricted ? decision : refuseMalformed(call);
  }

  private failingClosed(event: HookInput, judge: (call: Call, options: CallOptions) => Answer | undefined) {
    try {
      const { tool_name: tool, tool_input: input, permission_mode: mode, cwd, agent_type: agent } = event as PreToolUse;
      if (!isModeName(mode)) throw new TypeError(`unknown mode \`${mode}\`: upgrade permc`);
      this.latest.set(event.agent_id, { mode, cwd, agent });
      return judge({ tool, input: input as Input }, { mode, cwd, agent });
    } catch (error) {
      return { decision: "deny", reason: failure("the policy", error) } as const;
    }
  }
}

function outputOf({ decision, reason }: Answer): PreToolUseOutput {
  return { hookEventName: "PreToolUse", permissionDecision: decision, permissionDecisionReason: reason };
}

function denial(message: string) {
  return { behavior: "deny", message } as const;
}
