import { type Call, type CallOptions, type Decision, refuseMalformed } from "../call.js";
import { EFFECTS, type Input } from "../core/index.js";
import type { EmbeddedOptions } from "../embedded.js";
import type { Engine } from "../engine.js";
import { createEngine, nodeHost } from "../node.js";
import type { Table } from "../table/format.js";
import { checkTable } from "../table/load.js";
import { type Answer, withoutApproval } from "../targets/claude/hook.js";
import { anchoringsOf } from "../targets/claude/paths/worktrees.js";

const FILE_TOOLS = ["Read", "Edit", "Write", "NotebookEdit"];

/** What a policy has to tell Claude Code, which holds its native rules, and perhaps other rules too. */
export class Judge {
  readonly engine: Engine;
  readonly table: Table;
  /** The policy under the other sources' restrictions, if those are known. */
  private readonly restricted: Engine | undefined;

  constructor(
    table: Table,
    private readonly otherRules: Table | undefined,
    private readonly places: Omit<EmbeddedOptions, "onDecision">,
  ) {
    this.table = checkTable(table);
    if (this.table.hook?.observe) this.table = { ...this.table, hook: undefined };
    this.engine = createEngine(this.table, places);
    this.restricted = otherRules && restrict(this.table, checkTable(otherRules), places);
  }

  /** What to tell Claude Code about a call, in the project or in a worktree that the session has entered. */
  verdict(call: Call, options: CallOptions): Decision | undefined {
    const { cwd: start, root = start, host = nodeHost } = this.places;
    const [current, ...others] = anchoringsOf(root, start, options.cwd ?? start, host);
    if (current.cwd === start) return this.verdictAtRoot(call, options);
    const moved = new Judge(this.table, this.otherRules, { ...this.places, ...current });
    const anchored = others.map((other) => new Judge(this.table, undefined, { ...this.places, ...other }));
    // Each anchoring may have files to leave out of a search, so each sees the input as the one before left it.
    let updatedInput: Input | undefined;
    const verdicts = [moved, ...anchored].flatMap((judge) => {
      const verdict = judge.verdictAtRoot({ ...call, input: updatedInput ?? call.input }, options);
      updatedInput = verdict?.updatedInput ?? updatedInput;
      const counts = judge === moved || verdict?.updatedInput || verdict?.decision !== "allow";
      return verdict && counts ? verdict : [];
    });
    const [strictest] = verdicts.sort((a, b) => EFFECTS.indexOf(a.decision) - EFFECTS.indexOf(b.decision));
    if (!strictest) return moved.fileApproval(call, options);
    return { ...strictest, updatedInput: strictest.decision === "deny" ? undefined : updatedInput };
  }

  /** The decision, unless the policy or the other known rules allow the call. It takes back an approval. */
  unlessAllowed(call: Call, options: CallOptions): Decision | undefined {
    const decision = (this.restricted ?? this.engine).decide(call, options);
    return decision.decision === "allow" ? undefined : decision;
  }

  /** Claude Code was given the allow rules as absolute paths, which do not follow it into a worktree. */
  private fileApproval(call: Call, options: CallOptions): Decision | undefined {
    if (this.otherRules?.settings.allowManagedPermissionRulesOnly) return undefined;
    const decision = this.engine.decide(call, options);
    const isByRule = FILE_TOOLS.includes(call.tool) && decision.rule?.effect === "allow";
    return isByRule && decision.decision === "allow" ? decision : undefined;
  }

  /**
   * The answer of the policy's hook, or else of its deny and ask rules. Claude Code has those too, but it gives the model
   * no `because`, and it drops them all if it finds fault with any of the caller's settings.
   */
  private verdictAtRoot(call: Call, options: CallOptions): Decision | undefined {
    // Claude Code applies no source's `bash`, `read`, `edit` or `fetch` rules to a declared tool, so all are applied here.
    const isDeclared = Object.hasOwn(this.places.tools ?? {}, call.tool);
    const engine = (isDeclared && this.restricted) || this.engine;
    const decision = engine.decide(call, options);
    const answer = engine.hookAnswer(call, options);
    const isStopped = decision.rule !== undefined && decision.rule.effect !== "allow";
    if (isStopped && decision.decision !== answer?.decision) return decision;
    if (!answer) return refuseMalformed(call);
    const given =
      answer.decision !== "allow" || this.mayApprove(answer, call, options) ? answer : withoutApproval(answer);
    if (!given) return undefined;
    const { rule, message: reason, updatedInput } = given;
    return {
      decision: given.decision,
      step: "hook",
      reason,
      ...(rule && { rule }),
      ...(updatedInput && { updatedInput }),
    };
  }

  /** An approval of a line that Claude Code cannot read lifts its checks inside, those for other sources' rules included. */
  private mayApprove(answer: Answer, call: Call, options: CallOptions): boolean {
    if (this.otherRules?.settings.allowManagedPermissionRulesOnly) return false;
    if (this.restricted) return this.restricted.hookAnswer(call, options)?.decision === "allow";
    if (answer.parts.length === 0) return true;
    const { actions } = this.engine.explain(call, options);
    const startsCommands = actions.some((it) => it.kind === "run" && it.via && it.startedBy !== "script");
    return !startsCommands && isPlainLine(String(call.input?.["command"]), answer);
  }
}

/** Whether the line is only a list of commands with literal words, each of which Claude Code checks by itself. */
function isPlainLine(line: string, { parts }: Answer): boolean {
  const ends = [0, ...parts.map(({ end }) => end)];
  const gaps = ends.map((end, at) => line.slice(end, parts[at]?.start));
  return !/[$`\\(){}[\]<>*?~!#\n]/.test(line) && gaps.every((gap) => /^ *(?:(?:&&|\|\|?|;) *)?$/.test(gap));
}

function restrict(table: Table, others: Table, places: EmbeddedOptions): Engine {
  const switchedOn = Object.entries(others.settings.permissions).filter(([, value]) => value === true);
  const permissions = { ...table.settings.permissions, ...Object.fromEntries(switchedOn) };
  const engine = createEngine({ ...table, settings: { ...table.settings, permissions } }, places);
  engine.addRules(others);
  return engine;
}
