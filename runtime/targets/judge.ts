// Decides a call for any target that has an adapter: the call becomes actions, and the evaluator's ruling an answer.
import { type Call, isModeName, type ModeName, type Step } from "../call.js";
import {
  type Action,
  type Context,
  decide,
  heldWrite,
  type Mode,
  readGlob,
  RuleIndex,
  type Selector,
  stricter,
  type TableRule,
  type Verdict,
} from "../core/index.js";
import { onSteadyDisk } from "../disk.js";
import { analyzeCall, cdTo, FREE_TOOLS, lineOf } from "./actions.js";
import type { Adapter, TargetAnswer } from "./adapter.js";
import { answerWith, partsOf, withInsertions } from "./answer.js";
import { isProtectedOnAnyTarget } from "./protected.js";

export interface TargetContext extends Omit<Context, "target" | "input" | "isProtected" | "canRewrite"> {
  readonly runners: readonly string[];
  /** The mode that the target reports. `mode` is still the policy's. */
  readonly reported?: Mode | undefined;
}

export interface Judgement {
  readonly answer: TargetAnswer;
  readonly step: Step;
  /** The translated call that decided. */
  readonly call: Call;
  readonly actions: readonly Action[];
}

/**
 * The mode that a call is decided in. A policy's `bypassPermissions` and `auto` are switches of Claude Code: no other
 * target is told to skip its prompts, so there they mean `default`.
 */
export function modeFor(requested: ModeName | undefined, ofPolicy: unknown): Mode {
  const isShared = isModeName(ofPolicy) && ofPolicy !== "bypassPermissions";
  const mode = requested ?? (isShared ? ofPolicy : "default");
  return mode === "manual" || mode === "auto" ? "default" : mode;
}

/** The rules, with MCP tools named as the target names them. */
export function rulesFor({ spellTool }: Adapter, rules: readonly TableRule[]): RuleIndex {
  if (!spellTool) return new RuleIndex(rules);
  const respell = <T extends Selector>(selector: T): T => {
    if (selector.pattern?.kind !== "text") return selector;
    const spelled = spellTool(selector.pattern.glob.literals.join("*"));
    return { ...selector, pattern: { kind: "text", glob: readGlob(spelled) } };
  };
  return new RuleIndex(
    rules.map((rule) => (rule.subject === "tool" ? { ...respell(rule), except: rule.except?.map(respell) } : rule)),
  );
}

/** `rules` come from `rulesFor`. */
export function judgeCall(adapter: Adapter, rules: RuleIndex, call: Call, context: TargetContext): Judgement {
  const each = onSteadyDisk(context.workspace, () =>
    adapter.translate(call).map((it) => judgeTranslated(adapter, rules, it, context)),
  );
  if (each.length > 0) return { ...strictestOf(each), actions: each.flatMap(({ actions }) => actions) };
  const answer = answerWith("deny", { effect: "deny", reason: "the call does not say what it acts on" }, []);
  return { answer, step: "hook", call, actions: [] };
}

/** Of equal answers, one that no rule covers is the stricter among allows, and the weaker among the others. */
export function strictestOf(judgements: readonly Judgement[]): Judgement {
  const rank = ({ answer: { decision, uncovered } }: Judgement) =>
    decision === "allow" ? (uncovered ? 4 : 5) : (decision === "deny" ? 0 : 2) + (uncovered ? 1 : 0);
  return judgements.reduce((a, b) => (rank(b) < rank(a) ? b : a));
}

function judgeTranslated(adapter: Adapter, rules: RuleIndex, given: Call, session: TargetContext): Judgement {
  const call = { ...given, tool: adapter.spellTool?.(given.tool) ?? given.tool };
  const { workspace } = session;
  const [line, input] = [lineOf(call), call.input ?? {}];
  const folder = line && adapter.folderOf?.(input);
  const cwd = folder ? workspace.resolve(folder, session.cwd) : session.cwd;
  const analysis = adapter.analyze?.(call, session) ?? analyzeCall(call, { ...session, cwd });
  const { actions } = analysis;
  const { name: target, canRewrite } = adapter;
  const context = { ...session, target, canRewrite, cwd, input, isProtected: isProtectedOnAnyTarget };
  let ruling = decide(rules, analysis, context);
  // The target's own mode can only add to what the policy's mode stops, so the call has to pass in both.
  if (session.reported) {
    const other = decide(rules, analysis, { ...context, mode: session.reported });
    ruling = { ...stricter(other, ruling), insertions: [...ruling.insertions, ...other.insertions] };
  }
  // The model chooses where a line runs, so that folder is trusted no more than one that a `cd` leads to.
  if (line && ruling.effect === "allow" && cwd !== workspace.cwd) {
    const atStart = { ...context, cwd: workspace.cwd, trace: undefined };
    const entered = analyzeCall({ ...call, input: { command: `${cdTo(cwd)}\n${line}` } }, atStart);
    // No rule about commands applies to the `cd` itself, which is not run.
    const rest = entered.actions.filter((it) => it.kind !== "run" || it.span?.start);
    const { effect, reason, rule } = decide(rules, { ...entered, actions: rest }, atStart);
    if (effect !== "allow") ruling = { ...ruling, effect, reason, rule };
  }
  // A protected write needs a person even in a target that runs what no rule covers.
  const held = actions.flatMap((action) =>
    action.kind === "write" || action.kind === "delete"
      ? (heldWrite(action, { ...context, rules, actions }) ?? [])
      : [],
  );
  const verdict = held.reduce<Verdict>((most, it) => stricter(most, { ...it, effect: "ask" }), ruling);
  const conclude = (decision: TargetAnswer["decision"], step: Step, reason = verdict.reason): Judgement => {
    const answer = answerWith(decision, { ...verdict, reason }, partsOf(ruling.verdicts, line));
    const changed = withInsertions(answer, call, ruling.insertions);
    return { answer: verdict.effect ? changed : { ...changed, uncovered: true }, step, call, actions };
  };

  if (verdict.effect === "deny" || verdict.effect === "allow") return conclude(verdict.effect, verdict.effect);
  if (!verdict.effect && FREE_TOOLS.has(call.tool)) return conclude("allow", "mode", "this tool needs no rule");
  if (session.mode === "dontAsk")
    return conclude("deny", "callback", `${verdict.reason}, and dontAsk denies what would ask`);
  if (verdict.effect === "ask") {
    if (adapter.canAsk(call)) return conclude("ask", "ask");
    return conclude(
      "deny",
      "hook",
      `${verdict.reason}; that needs a person, and ${adapter.title} cannot ask about this call`,
    );
  }
  const runs = adapter.runsUncovered?.(call, analysis, session);
  return runs ? conclude("allow", "mode", `${verdict.reason}, but ${runs}`) : conclude("ask", "callback");
}
