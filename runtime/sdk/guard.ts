import { type Call, type CallOptions, type Input, isModeName } from "../call.js";
import { checkPromptResult, failure, isStricter, NOBODY_TO_ASK, unlessAborted } from "./callbacks.js";
import type { Judge, Verdict } from "./judge.js";
import type { CanUseTool, HookCallback, HookInput, HookMatcher, PreToolUseOutput } from "./peer.js";

type PreToolUse = Extract<HookInput, { hook_event_name: "PreToolUse" }>;

/** The callbacks that hold a session to a policy. */
export class Guard {
  /** Only hooks are told the mode, directory and agent, so the latest are kept for `canUseTool`, by subagent. */
  private readonly latest = new Map<string | undefined, CallOptions>();

  constructor(private readonly judge: Judge) {}

  /** The policy's hook, and then the caller's, each held to the policy where it changes the input. */
  preToolUse(own: readonly HookMatcher[]): HookMatcher[] {
    const policy: HookCallback = async (event) => {
      const answer = this.failingClosed(event, (call, options) => this.judge.verdict(call, options));
      return answer ? { hookSpecificOutput: outputOf(answer) } : {};
    };
    const watched = own.map((matcher) => ({ ...matcher, hooks: matcher.hooks.map((hook) => this.watch(hook)) }));
    return [{ hooks: [policy], onFailure: "block" }, ...watched];
  }

  canUseTool(own: CanUseTool | undefined): CanUseTool {
    return async (tool, input, details) => {
      const refusal = (it: Input) => {
        const answer = this.judge.verdict({ tool, input: it }, this.latest.get(details.agentID) ?? {});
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

  private answerRewrite(before: Call, after: Call, options: CallOptions, isApproved: boolean): Verdict | undefined {
    const answer = this.judge.verdict(after, options);
    if (answer) return answer.decision === "allow" ? undefined : answer;
    if (isApproved || this.judge.verdict(before, options)?.decision !== "allow") return undefined;
    // The policy's approval of the original would carry over, so it has to be taken back.
    const decision = this.judge.engine.decide(after, options);
    return decision.decision === "allow" ? undefined : decision;
  }

  private failingClosed(event: HookInput, decide: (call: Call, options: CallOptions) => Verdict | undefined) {
    try {
      const { tool_name: tool, tool_input: input, permission_mode: mode, cwd, agent_type: agent } = event as PreToolUse;
      if (!isModeName(mode)) throw new TypeError(`unknown mode \`${mode}\`: upgrade permc`);
      this.latest.set(event.agent_id, { mode, cwd, agent });
      return decide({ tool, input: input as Input }, { mode, cwd, agent });
    } catch (error) {
      return { decision: "deny", reason: failure("the policy", error) } as const;
    }
  }
}

function outputOf({ decision, reason }: Verdict): PreToolUseOutput {
  return { hookEventName: "PreToolUse", permissionDecision: decision, permissionDecisionReason: reason };
}

function denial(message: string) {
  return { behavior: "deny", message } as const;
}
