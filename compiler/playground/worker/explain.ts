// Decides the call in the page's form, and gathers what a person wants to see of the decision.
import { quote } from "../../../grammar/index.js";
import { type Call, type CallOptions, isModeName } from "../../../runtime/call.js";
import { type Action, type Effect, type Input, type Rule, type Span } from "../../../runtime/core/index.js";
import { createEngineAt, type Explanation } from "../../../runtime/engine.js";
import { workspaceAt } from "../../../runtime/host.js";
import { analyzeCall, lineOf } from "../../../runtime/targets/actions.js";
import { effectOf, type Part } from "../../../runtime/targets/claude/finding.js";
import { describeExample } from "../../analysis/describe.js";
import { withStartingMode } from "../../analysis/testing/starting-mode.js";
import { placesOf } from "../../analysis/testing/verify.js";
import { callOf, describeCall, parseJsonObject } from "../../calls.js";
import type { Compiled } from "../../compile.js";
import { statementOf } from "../../editor/statement.js";
import { isSafeStatement, remediesFor } from "../../project/advice/remedies.js";
import { truncate } from "../../text.js";
import { DEFAULT_TRIAL, kindOf, targetOf, type Trial } from "../trial.js";
import { type Effects, effectsOf } from "./effects.js";
import { type Place, placeAt } from "./machine.js";

const LONGEST_TEST_NAME = 50;

/** A rule's statement, without its `because`. */
export interface Citation {
  readonly text: string;
  readonly place: Place;
}

export interface Grounds {
  readonly decision: Effect;
  readonly reason: string;
  readonly rule: Citation | undefined;
}

export interface Explained extends Grounds {
  readonly mode: string;
  readonly notes: readonly string[];
  /** The shell line that the parts are spans of. */
  readonly line: string | undefined;
  readonly parts: readonly (Grounds & Span & Effects)[];
  /** What the call does outside of any part. */
  readonly rest: Effects;
  /** Statements that would allow it, if there are safe ones. */
  readonly remedies: readonly string[];
  /** A test that expects this decision, where a test can say all that the form does. */
  readonly test: string | undefined;
}

/** What is wrong with the form. */
export interface Refusal {
  readonly fault: string;
}

class FormError extends Error {}

export function explainTrial(compiled: Compiled, trial: Trial): Explained | Refusal {
  try {
    return explain(compiled, trial);
  } catch (failure) {
    if (failure instanceof FormError) return { fault: failure.message };
    throw failure;
  }
}

function explain(compiled: Compiled, trial: Trial): Explained {
  const [call, options] = [callIn(trial), optionsIn(trial)];
  const places = placesOf(compiled);
  const explanation = createEngineAt(withStartingMode(compiled.table), places).explain(call, options);
  const workspace = workspaceAt(places, []);
  const cwd = workspace.resolve(options.cwd ?? ".", workspace.cwd);
  // Without the hook the engine has no need to know what a call does, but the reader has.
  const actions =
    explanation.actions.length > 0 ? explanation.actions : analyzeCall(call, { workspace, cwd, runners: [] }).actions;
  const owners = new Map(actions.map((action) => [action, innermost(explanation.parts, action)]));
  const effectsIn = (part?: Span) =>
    effectsOf(
      actions.filter((action) => owners.get(action) === part),
      workspace,
    );
  const { decision, reason, rule, mode, classifier, updatedInput } = explanation;
  const remedies = remediesFor(call, explanation, workspace, cwd);
  return {
    decision,
    reason,
    rule: cite(rule, compiled),
    mode,
    notes: [
      ...(classifier ? ["In auto mode a classifier answers this, and not a person."] : []),
      ...(updatedInput ? [`The hook changes the call to \`${describeCall({ ...call, input: updatedInput })}\`.`] : []),
    ],
    line: lineOf(call),
    parts: explanation.parts.map((part) => ({
      start: part.start,
      end: part.end,
      decision: decisionOn(part, explanation),
      reason: part.reason,
      rule: cite(part.rule, compiled),
      ...effectsIn(part),
    })),
    rest: effectsIn(undefined),
    remedies: remedies.every(isSafeStatement) ? remedies : [],
    test: testFor(call, options, decision, trial),
  };
}

/** For a part that nothing stops and nothing approves, the mode has the last word. */
function decisionOn({ kind }: Part, { decision, mode }: Explanation): Effect {
  if (decision === "allow" || (kind === "unapproved" && mode === "bypassPermissions")) return "allow";
  return effectOf(kind) === "ask" && mode === "dontAsk" ? "deny" : effectOf(kind);
}

function callIn(trial: Trial): Call {
  const kind = kindOf(trial);
  const text = kind === "bash" ? trial.bash : trial[kind].trim();
  if (kind === "fetch" && !URL.canParse(text)) throw new FormError("That is not a URL. Start it with `https://`.");
  return callOf(kind, text, kind === "tool" ? objectIn(trial.input, "The input") : {});
}

function optionsIn(trial: Trial): CallOptions {
  const { mode, branch, cwd, agent, env, context } = trial;
  return {
    target: targetOf(trial),
    branch: branch.trim(),
    mode: isModeName(mode) ? mode : undefined,
    cwd: cwd.trim() || undefined,
    agent: agent.trim() || undefined,
    env: objectIn(env, "The environment"),
    context: objectIn(context, "The context"),
  };
}

function objectIn(json: string, label: string): Input {
  try {
    return json.trim() === "" ? {} : parseJsonObject(json);
  } catch (cause) {
    throw new FormError(`${label} is not a JSON object: ${(cause as Error).message}.`);
  }
}

/** The shortest part that an action starts in. A command inside `$(…)` is a part of its own. */
function innermost(parts: readonly Span[], action: Action): Span | undefined {
  const at = (action.span ?? action.via?.span)?.start ?? -1;
  const around = parts.filter(({ start, end }) => start <= at && at < end);
  return around.sort((a, b) => a.end - a.start - (b.end - b.start))[0];
}

function cite(rule: Rule | undefined, compiled: Compiled): Citation | undefined {
  const found = rule && statementOf(rule, compiled);
  const file = compiled.files.find(({ name }) => name === rule?.file);
  if (!found || !file) return undefined;
  const { statement, text } = found;
  const { end } = statement.clauses.findLast(({ kind }) => kind !== "because") ?? statement.target;
  return { text: text.slice(statement.start, end), place: placeAt(file.source.locate(statement), compiled) };
}

function testFor(call: Call, { mode, agent }: CallOptions, decision: Effect, trial: Trial): string | undefined {
  if ((["target", "branch", "cwd", "env", "context"] as const).some((key) => trial[key] !== DEFAULT_TRIAL[key]))
    return undefined;
  const name = quote(truncate(describeCall(call).replaceAll(/\s+/g, " "), LONGEST_TEST_NAME));
  return `test ${name} {\n  expect ${decision} ${describeExample({ call, agent })}${mode ? ` in ${mode}` : ""}\n}`;
}
