import { type Call, type Decision, isPlainContext, type ModeName, refuseMalformed, type Step } from "../call.js";
import type { Input } from "../core/index.js";
import type { EmbeddedEngine as Engine, EmbeddedOptions } from "../embedded.js";
import { createEngine } from "../node.js";
import type { Table } from "../table/format.js";
import {
  checkEffect,
  checkHookResult,
  checkPromptResult,
  type Classifier,
  failure,
  type Hook,
  type HookResult,
  isStricter,
  NOBODY_TO_ASK,
  type Prompt,
  type Turn,
  unlessAborted,
} from "./callbacks.js";
import { warnIfShadowed } from "./shadow.js";

export interface AuthorizerOptions extends Omit<EmbeddedOptions, "onDecision"> {
  /** Hears the final answer to each call. If it fails, the call is denied. */
  readonly onDecision?: (authorization: Authorization, call: Call, turn: Turn) => unknown;
  /** Defaults to the table's mode. */
  readonly mode?: ModeName;
  readonly hooks?: readonly Hook[];
  /** Answers in `auto` mode. Without one, `canUseTool` does. */
  readonly classifier?: Classifier;
  readonly canUseTool?: Prompt;
}

export type AuthorizeOptions = Partial<Turn>;

export interface Authorization extends Decision {
  readonly decision: "allow" | "deny";
  /** What to run. A hook or `canUseTool` may have replaced the call's own. */
  readonly input: Input;
}

export interface Authorizer {
  /** Never rejects: whatever goes wrong denies the call. */
  readonly authorize: (call: Call, options?: AuthorizeOptions) => Promise<Authorization>;
  /** For `removedTools`, and for rules and directories added on the way, and to replace the policy. */
  readonly engine: Engine;
}

/** Claude Code's whole order of checks, for an agent loop of your own. */
export function createAuthorizer(table: Table, options: AuthorizerOptions): Authorizer {
  const engine = createEngine(table, { ...options, onDecision: undefined });
  if (options.canUseTool) warnIfShadowed(table, options.mode);
  return {
    engine,
    async authorize(call, { mode = options.mode, signal = new AbortController().signal, ...rest } = {}) {
      // The engine refuses any other kind of context.
      const context =
        options.context && isPlainContext(rest.context ?? {}) ? { ...options.context, ...rest.context } : rest.context;
      const turn = { ...rest, ...(context && { context }), mode, signal };
      const refusal = refuseMalformed(call);
      const answer: Authorization = refusal
        ? { ...refusal, decision: "deny", input: {} }
        : await new Review(engine, options, call, turn).run();
      try {
        await options.onDecision?.(answer, call, turn);
        return answer;
      } catch (error) {
        return { decision: "deny", step: "callback", reason: failure("`onDecision`", error), input: answer.input };
      }
    },
  };
}

/** One call on its way to an answer. */
class Review {
  /** Who is at work, and so to blame for a failure. */
  private actor: { readonly name: string; readonly step: Step } = { name: "a hook", step: "hook" };

  constructor(
    private readonly engine: Engine,
    private readonly options: AuthorizerOptions,
    private call: Call,
    private readonly turn: Turn,
  ) {}

  async run(): Promise<Authorization> {
    try {
      const decision = this.applyRules(await this.runHooks());
      return decision.decision === "ask" ? await this.resolveAsk(decision) : this.end(decision.decision, decision);
    } catch (error) {
      const { name, step } = this.actor;
      return this.end("deny", {
        step,
        reason: this.turn.signal.aborted ? "the call was aborted" : failure(name, error),
      });
    }
  }

  /** Each hook sees the input as the one before left it. The strictest answer stands. */
  private async runHooks(): Promise<HookResult> {
    let answer: HookResult = {};
    for (const hook of this.options.hooks ?? []) {
      const result = checkHookResult(await unlessAborted(this.turn.signal, () => hook(this.call, this.turn)));
      if (result.decision === "deny") return result;
      // An approval was given for the input as it was.
      if (result.updatedInput !== undefined && answer.decision === "allow") answer = {};
      if (result.decision && isStricter(result.decision, answer.decision)) answer = result;
      this.replaceInput(result.updatedInput);
    }
    return answer;
  }

  private applyRules({ decision: hook, reason }: HookResult): Decision {
    this.actor = { name: "the policy", step: "deny" };
    this.turn.signal.throwIfAborted();
    const decision = this.engine.decide(this.call, { ...this.turn, hook });
    this.replaceInput(decision.updatedInput);
    const isTheirs = decision.step === "hook" && decision.decision === hook && !decision.rule;
    return isTheirs && reason !== undefined ? { ...decision, reason } : decision;
  }

  private async resolveAsk(ask: Decision): Promise<Authorization> {
    const { classifier } = this.options;
    if (!ask.classifier || !classifier) return this.prompt(ask);
    this.actor = { name: "the classifier", step: "mode" };
    const verdict = await unlessAborted(this.turn.signal, () => classifier(this.call, this.turn));
    const decision = checkEffect(verdict.decision);
    const reason = verdict.reason ?? `the classifier answered ${decision}`;
    return decision === "ask"
      ? this.prompt({ ...ask, reason })
      : this.end(decision, { step: "mode", reason, classifier: true });
  }

  private async prompt({ reason: decisionReason, rule }: Decision): Promise<Authorization> {
    const { canUseTool } = this.options;
    const grounds = (reason: string) => ({ step: "callback" as const, reason, ...(rule && { rule }) });
    if (!canUseTool) return this.end("deny", grounds(`${NOBODY_TO_ASK}: ${decisionReason}`));
    this.actor = { name: "`canUseTool`", step: "callback" };
    const ask = () => canUseTool(this.call.tool, this.call.input ?? {}, { ...this.turn, decisionReason });
    const answer = checkPromptResult(await unlessAborted(this.turn.signal, ask));
    if (answer.behavior === "deny") return this.end("deny", grounds(answer.message ?? "`canUseTool` denied it"));
    this.replaceInput(answer.updatedInput);
    // A person can answer an ask, but cannot edit a call into one that is denied.
    const again = this.engine.decide(this.call, { ...this.turn, hook: "ask" });
    this.replaceInput(again.updatedInput);
    return again.decision === "deny" ? this.end("deny", again) : this.end("allow", grounds("`canUseTool` approved it"));
  }

  private replaceInput(input: Input | undefined): void {
    if (input !== undefined) this.call = { ...this.call, input };
  }

  private end(decision: "allow" | "deny", grounds: Omit<Decision, "decision">): Authorization {
    return { ...grounds, decision, input: this.call.input ?? {} };
  }
}
