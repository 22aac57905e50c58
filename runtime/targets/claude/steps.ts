import type { Call, Decision, Step } from "../../call.js";
import type { Effect, Input, Rule } from "../../core/index.js";
import { currentName } from "../../patterns.js";
import type { Context } from "./context.js";
import { type Finding, ruleFinding } from "./finding.js";
import { assess, NEEDS_PERSON, removingRule } from "./tools/assess.js";

/** What a PreToolUse hook said. */
export interface HookAnswer {
  readonly decision: Effect;
  readonly reason: string;
  readonly rule?: Rule;
}

/** What each step is given. */
interface PendingCall {
  readonly call: Call;
  readonly input: Input;
  readonly context: Context;
  readonly hook: HookAnswer | undefined;
  readonly finding: Finding;
}

type Cause = Pick<Finding, "reason" | "rule">;

const NO_INPUT: Input = {};

/**
 * Claude Code's fixed order. The first step with an answer decides. `whyUnapproved` is the reason to give, in place of
 * Claude Code's own, if nothing stops the call and nothing approves it.
 */
export function runSteps(
  original: Call,
  context: Context,
  hook: HookAnswer | undefined,
  whyUnapproved?: string,
): Decision {
  const tool = currentName(original.tool);
  const call = tool === original.tool ? original : { ...original, tool };
  const input = call.input ?? NO_INPUT;
  const pending: PendingCall = { call, input, context, hook, finding: assess(call, input, context) };
  const decision =
    hookStep(pending) ??
    denyStep(pending) ??
    askStep(pending) ??
    modeStep(pending) ??
    allowStep(pending) ??
    callbackStep(pending, whyUnapproved);
  const prompts = decision.decision === "ask" && !decision.classifier;
  const mayPrompt = !context.settings.permissions.denyInsteadOfPrompting;
  return prompts && !mayPrompt ? refused(decision, "denyInsteadOfPrompting") : decision;
}

/** Only a hook's deny is final here. Its ask and its allow are applied in `modeStep`, after deny and ask rules. */
function hookStep({ hook }: PendingCall): Decision | undefined {
  return hook?.decision === "deny" ? decided("deny", "hook", hook) : undefined;
}

function denyStep({ call, input, context: { rules }, finding }: PendingCall): Decision | undefined {
  const rule = removingRule(rules, call.tool) ?? rules.input("deny", call.tool, input);
  if (rule) return decided("deny", "deny", ruleFinding(rule));
  return finding.kind === "denied" ? decided("deny", "deny", finding) : undefined;
}

function askStep({ call, input, context, finding }: PendingCall): Decision | undefined {
  if (call.tool === "EndConversation") return undefined;
  const wholeTool = finding.kind === "sandboxed" ? undefined : context.rules.tool("ask", call.tool);
  const rule = wholeTool ?? context.rules.input("ask", call.tool, input);
  if (rule) return askPerson("ask", ruleFinding(rule), context);
  if (call.requiresUserInteraction) return askPerson("ask", NEEDS_PERSON, context);
  if (call.organizationAsk) return askPerson("ask", { reason: "the organization set this tool to ask" }, context);
  if (finding.kind === "critical") return askPersonOrClassifier("ask", finding, context);
  return finding.kind === "confirm" ? askPerson("ask", finding, context) : undefined;
}

function modeStep({ context, hook, finding }: PendingCall): Decision | undefined {
  const bypass = context.mode === "bypassPermissions";
  if (finding.kind === "protected")
    return bypass ? decided("allow", "mode", BYPASS) : askPersonOrClassifier("mode", finding, context);
  if (finding.kind === "planned") return decided("ask", "mode", finding);
  if (hook) return decided(hook.decision, "hook", hook);
  if (bypass) return decided("allow", "mode", BYPASS);
  return finding.kind === "built-in" || finding.kind === "sandboxed" ? decided("allow", "mode", finding) : undefined;
}

const BYPASS: Cause = { reason: "bypassPermissions approves whatever no deny or ask rule stops" };

function allowStep({ call, context, finding }: PendingCall): Decision | undefined {
  if (finding.kind === "allowed") return decided("allow", "allow", finding);
  const rule = context.rules.tool("allow", call.tool, finding.needsBareRule);
  return rule && decided("allow", "allow", ruleFinding(rule));
}

function callbackStep({ context, finding }: PendingCall, reason = finding.reason): Decision {
  return askPersonOrClassifier("callback", { ...finding, reason }, context);
}

function askPerson(step: Step, cause: Cause, { mode }: Context): Decision {
  return mode === "dontAsk" ? refused(cause, mode) : decided("ask", step, cause);
}

function refused({ reason, rule }: Cause, setting: string): Decision {
  return decided("deny", "callback", { rule, reason: `${reason}, and ${setting} denies what would ask` });
}

function askPersonOrClassifier(step: Step, cause: Cause, context: Context): Decision {
  const decision = askPerson(step, cause, context);
  return context.mode === "auto" ? { ...decision, classifier: true } : decision;
}

function decided(decision: Effect, step: Step, { reason, rule }: Cause): Decision {
  return rule ? { decision, step, rule, reason } : { decision, step, reason };
}
