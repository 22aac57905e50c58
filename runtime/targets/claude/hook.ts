// The policy's PreToolUse hook: a call goes to the evaluator, and its ruling becomes what Claude Code is told.
import type { Call, Decision } from "../../call.js";
import {
  type Analysis,
  type Context,
  decide,
  type Effect,
  hasExpired,
  type Mode,
  RuleIndex,
  type Ruling,
  show,
} from "../../core/index.js";
import { onSteadyDisk } from "../../disk.js";
import { currentName } from "../../patterns.js";
import { analyzeCall, FREE_TOOLS, lineOf } from "../actions.js";
import { type Answer, answerWith, partsOf, withInsertions } from "../answer.js";
import { isProtected, isProtectedOnAnyTarget } from "../protected.js";
import { analyzeSearch, CHECKOUT } from "../search.js";

export type { Answer };

export interface HookContext extends Pick<
  Context,
  "workspace" | "cwd" | "mode" | "agent" | "env" | "context" | "branchesOf" | "trace" | "blocksOutside" | "explains"
> {
  readonly runners: readonly string[];
  /** A hook that may not approve still denies and asks. */
  readonly approves: boolean;
}

interface HookResult {
  /** Undefined if the hook has nothing to add. */
  readonly answer: Answer | undefined;
  readonly analysis: Analysis;
  readonly ruling: Ruling;
}

/** What the hook answers, and what the call does. */
export function runHook(rules: RuleIndex, call: Call, context: HookContext): HookResult {
  return onSteadyDisk(context.workspace, () => judge(rules, call, context));
}

function judge(rules: RuleIndex, call: Call, context: HookContext): HookResult {
  const analysis = analyzeCall({ ...call, tool: currentName(call.tool) }, context);
  const input = call.tool === "Edit" ? { replace_all: false, ...call.input } : (call.input ?? {});
  const all = {
    ...context,
    input,
    target: "claude",
    isProtected: isProtectedOnAnyTarget,
    canRewrite: context.approves,
  };
  const found = decide(rules, analysis, all);
  const ruling =
    call.tool === "Grep" ? withGuardedSearch(found, rules, call, all) : withGuardedWrites(found, analysis, context);
  const effect = effectFor(ruling, analysis, call, context);
  if (!effect) return { answer: undefined, analysis, ruling };
  const lost = ruling.effect === "ask" && effect === "deny" ? `, and in ${context.mode} there is no way to ask` : "";
  const answer = answerWith(
    effect,
    { ...ruling, reason: ruling.reason + lost },
    partsOf(ruling.verdicts, lineOf(call)),
  );
  return { answer: withInsertions(answer, call, ruling.insertions), analysis, ruling };
}

/** Claude Code's Grep leaves out what its own deny rules cover. The hook does so for every other `read` rule. */
function withGuardedSearch(ruling: Ruling, { rules }: RuleIndex, call: Call, context: Context & HookContext): Ruling {
  const others = rules.filter(
    ({ subject, rule: { effect }, hookOnly, vetoOnly, except = [] }) =>
      subject === "read" &&
      effect !== "allow" &&
      !vetoOnly &&
      (effect === "ask" || hookOnly || except.some(({ waiver }) => waiver && hasExpired(waiver))),
  );
  if (others.length === 0 || ruling.effect === "deny") return ruling;
  const search = decide(new RuleIndex(others), analyzeSearch(call, context, CHECKOUT), context);
  return search.effect === "deny" || search.effect === "ask" ? search : { ...ruling, insertions: search.insertions };
}

/** Claude Code asks about its own protected paths. The hook does so for the policy and the other targets' settings. */
function withGuardedWrites(ruling: Ruling, { actions }: Analysis, { workspace, mode }: HookContext): Ruling {
  if (ruling.effect === "deny" || ruling.effect === "ask" || mode === "bypassPermissions") return ruling;
  const path = actions
    .flatMap((it) => (it.kind === "write" || it.kind === "delete" ? workspace.symlinkAliases(it.path) : []))
    .find((it) => isProtectedOnAnyTarget(it) && !isProtected(it));
  return path ? { ...ruling, effect: "ask", rule: undefined, reason: `${show(path)} is a protected path` } : ruling;
}

/** What the policy's rules come to for a call that the hook leaves to Claude Code. */
export function withoutAnswer({ effect, reason, rule }: Ruling, { tool }: Call, mode: Mode): Decision {
  if (effect === "allow") return { decision: "allow", step: rule ? "allow" : "mode", reason, rule: rule?.rule };
  if (FREE_TOOLS.has(currentName(tool))) return { decision: "allow", step: "mode", reason: "this tool needs no rule" };
  if (mode === "bypassPermissions") return { decision: "allow", step: "mode", reason: "no rule stops the call" };
  return { decision: mode === "dontAsk" ? "deny" : "ask", step: "callback", reason };
}

function effectFor(ruling: Ruling, analysis: Analysis, call: Call, context: HookContext): Effect | undefined {
  const { mode, workspace } = context;
  const asked = mode === "dontAsk" ? "deny" : "ask";
  if (ruling.effect === "deny") return "deny";
  if (ruling.effect === "ask") {
    // Claude Code prompts for a hook's ask in `dontAsk`, and ignores it on a protected path in `bypassPermissions`.
    const writes = analysis.actions.flatMap((it) => (it.kind === "write" || it.kind === "delete" ? it.path : []));
    return mode === "bypassPermissions" && writes.some((path) => workspace.symlinkAliases(path).some(isProtected))
      ? "deny"
      : asked;
  }
  const isApproved = ruling.effect === "allow" && mayApprove(ruling, analysis, call, context);
  // A changed line needs an answer to travel with.
  if (ruling.insertions.length > 0) return isApproved || mode === "bypassPermissions" ? "allow" : asked;
  return isApproved ? "allow" : undefined;
}

function mayApprove(
  { verdicts, insertions }: Ruling,
  { actions }: Analysis,
  { tool, input = {} }: Call,
  { approves, mode }: HookContext,
): boolean {
  if (!approves || mode === "bypassPermissions") return false;
  const onlyReads = actions.every(
    (it) => it.kind === "tool" || it.kind === "read" || (it.kind === "run" && it.needs === "nothing"),
  );
  // The classifier of `auto` is not to be bypassed, and in `plan` a hook's allow holds back what a native rule approves.
  if (mode === "auto") return onlyReads && insertions.length > 0;
  const needsHook = (tool === "Grep" && insertions.length > 0) || verdicts.some(({ rule }) => rule?.hookOnly);
  if (tool === "Bash")
    return needsHook || ((mode !== "plan" || onlyReads) && input["dangerouslyDisableSandbox"] !== true);
  // A PowerShell line is only split into commands, so one that may name a file elsewhere or run more code is left alone.
  return needsHook && (tool !== "PowerShell" || !/[>$`~]|[a-z]:|\.\.|\s[\\/]/i.test(String(input["command"])));
}

/** The answer for a caller that may not pass an approval on. A changed line still has to get through. */
export function withoutApproval(answer: Answer | undefined): Answer | undefined {
  if (answer?.decision !== "allow") return answer;
  return answer.updatedInput && { ...answer, decision: "ask" };
}

const STRICTNESS: readonly Effect[] = ["deny", "ask", "allow"];

/** The strictest deny or ask among the answers. */
export function strictestStop(answers: readonly (Answer | undefined)[]): Answer | undefined {
  const stops = answers.flatMap((answer) => (answer && answer.decision !== "allow" ? answer : []));
  return stops.sort((a, b) => STRICTNESS.indexOf(a.decision) - STRICTNESS.indexOf(b.decision))[0];
}
