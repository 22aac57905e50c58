// The conditions and the waivers that bear on one call.
import type { Call, CallOptions } from "../../runtime/call.js";
import {
  describeValue,
  hasExpired,
  MAYBE,
  type Rule,
  type TraceEvent,
  type Waiver,
  YES,
} from "../../runtime/core/index.js";
import { createEngineAt, type Engine } from "../../runtime/engine.js";
import { placesOn } from "../../runtime/host.js";
import { redactSecrets } from "../../runtime/redact.js";
import { distinct } from "../collections.js";
import { type Compiled, withHookRules } from "../compile.js";
import type { PolicyRule } from "../policy/policy.js";

export interface Clauses {
  /** `holds` is absent where the value cannot be known. */
  readonly conditions: readonly { readonly rule: Rule; readonly finding: string; readonly holds?: boolean }[];
  readonly waivers: readonly (Waiver & { readonly rule: Rule; readonly expired: boolean })[];
}

export function traceClauses(call: Call, options: CallOptions, engine: Engine, compiled?: Compiled): Clauses {
  const hasClauses = ({ when, except }: PolicyRule) => when.length > 0 || except.some(({ waiver }) => waiver);
  if (compiled && !compiled.policy.rules.some(hasClauses)) return { conditions: [], waivers: [] };
  const events: TraceEvent[] = [];
  const tracer = compiled && compiled.policy.hook?.observe !== false ? tracingEngine(compiled) : engine;
  tracer.explain(call, { ...options, trace: (event) => events.push(event) });
  const conditions = events.flatMap((event) => {
    if (!("condition" in event)) return [];
    const { rule, condition, value, holds } = event;
    return {
      rule,
      finding: redactSecrets(describeValue(condition, value)),
      ...(holds !== MAYBE && { holds: holds === YES }),
    };
  });
  const waivers = events.flatMap((it) =>
    "waiver" in it ? { ...it.waiver, rule: it.rule, expired: hasExpired(it.waiver) } : [],
  );
  return { conditions: distinct(conditions, byStatement), waivers: distinct(waivers, byStatement) };
}

/** Claude Code's own rules do not say which exception is a waiver, so this engine has the evaluator's too. */
export function tracingEngine(compiled: Compiled): Engine {
  return createEngineAt(withHookRules(compiled), placesOn(compiled.host, { cwd: compiled.root }));
}

/** A waiver's owner, date and reason, as one phrase. */
export function describeTerms({ by, until, because }: Pick<Waiver, "by" | "until" | "because">): string {
  return [by && `by ${by}`, until && `until ${until}`, `because: ${because}`].filter(Boolean).join(", ");
}

/** The patterns of one statement count as one rule. */
function byStatement(item: { readonly rule: Rule }): unknown {
  return { ...item, rule: [item.rule.file, item.rule.line] };
}
