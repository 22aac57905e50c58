import { type Call, type CallOptions, type Effect, refuseMalformed } from "../call.js";
import { createEngine, type Engine, type EngineOptions } from "../engine.js";
import type { Answer } from "../hook/answer.js";
import type { Table } from "../table/format.js";
import { checkTable } from "../table/load.js";

export interface Verdict {
  readonly decision: Effect;
  /** For the model, or for the person who is asked. */
  readonly reason: string;
}

/** What a policy has to tell a client that holds its native rules, and perhaps other rules too. */
export class Judge {
  readonly engine: Engine;
  private readonly observes: boolean;
  /** The policy under the other sources' restrictions, if those are known. */
  private readonly restricted: Engine | undefined;

  constructor(
    table: Table,
    private readonly otherRules: Table | undefined,
    places: EngineOptions,
  ) {
    this.engine = createEngine(table, places);
    this.observes = table.hook?.observe === true;
    this.restricted = otherRules && restrict(table, checkTable(otherRules), places);
  }

  /**
   * The answer of the policy's hook, or else of its deny and ask rules. The client has those too, but it gives the model
   * no `because`, and it drops them all if it finds fault with any of the caller's settings.
   */
  verdict(call: Call, options: CallOptions): Verdict | undefined {
    const decision = this.engine.decide(call, options);
    const answer = this.observes ? undefined : this.engine.hookAnswer(call, options);
    const isStopped = decision.rule !== undefined && decision.rule.effect !== "allow";
    if (isStopped && decision.decision !== answer?.decision) return decision;
    if (!answer) return refuseMalformed(call);
    const stands = answer.decision !== "allow" || this.mayApprove(answer, call, options);
    return stands ? { decision: answer.decision, reason: answer.message } : undefined;
  }

  /** An approval of a line's `parts` lifts the client's checks inside it, those for other sources' rules included. */
  private mayApprove({ parts }: Answer, call: Call, options: CallOptions): boolean {
    if (!this.restricted) return parts.length === 0;
    if (this.otherRules?.settings.allowManagedPermissionRulesOnly) return false;
    return this.restricted.hookAnswer(call, options)?.decision === "allow";
  }
}

function restrict(table: Table, others: Table, places: EngineOptions): Engine {
  const switchedOn = Object.entries(others.settings.permissions).filter(([, value]) => value === true);
  const permissions = { ...table.settings.permissions, ...Object.fromEntries(switchedOn) };
  const engine = createEngine({ ...table, settings: { ...table.settings, permissions } }, places);
  engine.addRules(others);
  return engine;
}
