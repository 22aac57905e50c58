import type { Call, Decision, Effect, Input, Rule, Step } from "./call.js";
import type { Context } from "./context.js";
import { type Finding, ruleFinding } from "./finding.js";
import { currentName } from "./tools/aliases.js";
import { assess, NEEDS_PERSON } from "./tools/assess.js";
import { removingRule } from "./tools/removed.js";

/** What a PreToolUse hook said. */
export interface HookAnswer {
  readonly decision: Effect;
  readonly reason: string;
  readonly rule?: Rule;
}

/** A call on its way through the steps. */
interface Case {
  readonly call: Call;
  readonly input: Input;
  readonly context: Context;
  readonly hook: HookAnswer | undefined;
  readonly finding: Finding;
}

type Grounds = Pick<Finding, "reason" | "rule">;

const NO_INPUT: Input = {};

/** The client's fixed order. The first step with an answer decides. */
export function runSteps(made: Call, context: Context, hook: HookAnswer | undefined): Decision {
  const tool = currentName(made.tool);
  const call = tool === made.tool ? made : { ...made, tool };
  const input = call.input ?? NO_INPUT;
  const it: Case = { call, input, context, hook, finding: assess(call, input, context) };
  const decision = hookStep(it) ?? denyStep(it) ?? askStep(it) ?? modeStep(it) ?? allowStep(it) ?? callbackStep(it);
  const prompts = decision.decision === "ask" && !decision.classifier;
  const mayPrompt = !context.settings.permissions.denyInsteadOfPrompting;
  return prompts && !mayPrompt ? refused(decision, "denyInsteadOfPrompting") : decision;
}

/** Only a hook's deny is final here. Its ask and its allow wait for the rules that outrank them. */
function hookStep({ hook }: Case): Decision | undefined {
  return hook?.decision === "deny" ? decided("deny", "hook", hook) : undefined;
}

function denyStep({ call, input, context: { rules }, finding }: Case): Decision | undefined {
  const rule = removingRule(rules, call.tool) ?? rules.input("deny", call.tool, input);
  if (rule) return decided("deny", "deny", ruleFinding(rule));
  return finding.kind === "denied" ? decided("deny", "deny", finding) : undefined;
}

function askStep({ call, input, context, finding }: Case): Decision | undefined {
  if (call.tool === "EndConversation") return undefined;
  const wholeTool = finding.kind === "sandboxed" ? undefined : context.rules.tool("ask", call.tool);
  const rule = wholeTool ?? context.rules.input("ask", call.tool, input);
  if (rule) return askPerson("ask", ruleFinding(rule), context);
  if (call.requiresUserInteraction) return askPerson("ask", NEEDS_PERSON, context);
  if (call.organizationAsk) return askPerson("ask", { reason: "the organization set this tool to ask" }, context);
  if (finding.kind === "critical") return askAnyone("ask", finding, context);
  return finding.kind === "confirm" ? askPerson("ask", finding, context) : undefined;
}

function modeStep({ context, hook, finding }: Case): Decision | undefined {
  const bypass = context.mode === "bypassPermissions";
  if (finding.kind === "protected")
    return bypass ? decided("allow", "mode", BYPASS) : askAnyone("mode", finding, context);
  if (finding.kind === "planned") return decided("ask", "mode", finding);
  if (hook) return decided(hook.decision, "hook", hook);
  if (bypass) return decided("allow", "mode", BYPASS);
  return finding.kind === "built-in" || finding.kind === "sandboxed" ? decided("allow", "mode", finding) : undefined;
}

const BYPASS: Grounds = { reason: "bypassPermissions approves whatever no deny or ask rule stops" };

function allowStep({ call, context, finding }: Case): Decision | undefined {
  if (finding.kind === "allowed") return decided("allow", "allow", finding);
  const rule = context.rules.tool("allow", call.tool, finding.needsBareRule);
  return rule && decided("allow", "allow", ruleFinding(rule));
}

function callbackStep({ context, finding }: Case): Decision {
  return askAnyone("callback", finding, context);
}

function askPerson(step: Step, grounds: Grounds, { mode }: Context): Decision {
  return mode === "dontAsk" ? refused(grounds, mode) : decided("ask", step, grounds);
}

function refused({ reason, rule }: Grounds, setting: string): Decision {
  return decided("deny", "callback", { rule, reason: `${reason}, and ${setting} denies what would ask` });
}

function askAnyone(step: Step, grounds: Grounds, context: Context): Decision {
  const decision = askPerson(step, grounds, context);
  return context.mode === "auto" ? { ...decision, classifier: true } : decision;
}

function decided(decision: Effect, step: Step, { reason, rule }: Grounds): Decision {
  return rule ? { decision, step, rule, reason } : { decision, step, reason };
}
