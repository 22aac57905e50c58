/*
 * Which rules could go without failing a test. Compiling the policy again for each rule would be quadratic, so one run
 * notes the rules that each expectation consults, and only those are then switched off, each for its own expectations.
 */
import type { Condition, Rule } from "../../../runtime/core/index.js";
import { createEngineWith, type Engine } from "../../../runtime/engine.js";
import type { Places } from "../../../runtime/host.js";
import type { HookProgram } from "../../../runtime/table/format.js";
import type { Matcher } from "../../../runtime/targets/claude/matcher.js";
import { TableMatcher } from "../../../runtime/targets/claude/rows/table-matcher.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import type { Expectation, PolicyRule } from "../../policy/policy.js";
import { isObstacle, nativeForm, nativeSelector } from "../../targets/claude/lower/native-form.js";
import { isNegation } from "../../targets/claude/lower/order.js";
import { PlainMatcher } from "../../targets/claude/plain/matcher.js";
import type { TestResult } from "./run-tests.js";
import { withStartingMode } from "./starting-mode.js";

export interface Coverage {
  /** How many rules were considered: one for each pattern of a statement, those of `std/` aside. */
  readonly total: number;
  readonly uncovered: readonly PolicyRule[];
}

const NEVER_HOLDS: readonly Condition[] = [{ field: "mode", operator: "=", patterns: [] }];

export function measureCoverage(written: Compiled, results: readonly TestResult[], places: Places): Coverage {
  const compiled = { ...written, table: withStartingMode(written.table) };
  const standard = new Set(compiled.files.flatMap(({ isStd, file }) => (isStd ? file : [])));
  const rules = compiled.policy.rules.filter(({ statement }) => !standard.has(statement.file));
  const passing = results.flatMap(({ outcomes }) => outcomes.flatMap((it) => (it.failure ? [] : it.expectation)));
  const bench = new Bench(compiled, places);
  const consulting = groupBy(
    passing.flatMap((expectation) => bench.consultedBy(expectation).map((rule) => ({ rule, expectation }))),
    ({ rule }) => rule,
  );
  // A negation takes effect by not matching, so no call is seen to consult it.
  const atStake = (rule: PolicyRule) =>
    isNegation(rule.pattern ?? "") ? passing : (consulting.get(rule) ?? []).map(({ expectation }) => expectation);
  return { total: rules.length, uncovered: rules.filter((rule) => bench.passesWithout(rule, atStake(rule))) };
}

/** An engine that tells which rules it consults, and in which one rule can be switched off. */
class Bench {
  private readonly engine: Engine;
  private readonly origins: ReadonlyMap<unknown, PolicyRule>;
  private readonly consulted = new Set<PolicyRule>();
  private readonly writers: ReadonlyMap<string, readonly unknown[]>;
  private matcher: Matcher;
  private off: PolicyRule | undefined = undefined;

  constructor(
    private readonly compiled: Compiled,
    places: Places,
  ) {
    const { table, lowering } = compiled;
    this.origins = new Map(lowering.lowered.map(({ rule }, at) => [table.rules[at], rule]));
    this.writers = groupBy(writtenNatives(compiled), (key) => key);
    this.matcher = new TableMatcher(table);
    const hook = table.hook && this.watchHook(table.hook);
    this.engine = createEngineWith(
      this.watch(() => this.matcher),
      { ...table, ...(hook && { hook }) },
      places,
    );
  }

  consultedBy(expectation: Expectation): PolicyRule[] {
    this.consulted.clear();
    this.passes(expectation);
    return [...this.consulted];
  }

  passesWithout(rule: PolicyRule, expectations: readonly Expectation[]): boolean {
    if (expectations.length === 0) return true;
    this.off = rule;
    // The table has merged away the rows that another covers, so the plain matcher takes over.
    this.matcher = new PlainMatcher(this.compiled.table.rules.filter((it) => !this.goesWith(it, rule)));
    return expectations.every((expectation) => this.passes(expectation));
  }

  /** A native rule stays if another rule writes it too, as the other patterns of a statement do its exceptions. */
  private goesWith(native: Rule, rule: PolicyRule): boolean {
    return this.origins.get(native) === rule && this.writers.get(keyOf(native))?.length === 1;
  }

  private passes({ call, mode, agent, given, decision }: Expectation): boolean {
    return this.engine.decide(call, { mode, agent, ...given }).decision === decision;
  }

  /** Passes each question on to the current matcher, and notes the rule in its answer. */
  private watch(current: () => Matcher): Matcher {
    const method =
      (name: keyof Matcher) =>
      (...args: unknown[]): unknown => {
        if (name === "withoutBroadRules") return this.watch(() => current().withoutBroadRules());
        const answer: unknown = Reflect.apply(current()[name], current(), args);
        const origin = this.origins.get(answer);
        if (origin) this.consulted.add(origin);
        return answer;
      };
    return new Proxy(current(), { get: (_, name) => method(name as keyof Matcher) });
  }

  /** The hook reads a rule's `when` once its pattern has matched, which makes that the place to note it or to fail it. */
  private watchHook(program: HookProgram): HookProgram {
    const { policy, files } = this.compiled;
    const names = new Map(files.map(({ file, name }) => [file, name]));
    const byPlace = groupBy(policy.rules, (it) =>
      JSON.stringify([
        names.get(it.statement.file),
        it.statement.line,
        it.effect,
        nativeSelector(it, it.effect, policy.scope),
      ]),
    );
    const origins = new Map<Rule, PolicyRule | undefined>();
    const rules = program.rules.map((it) => {
      const { file, line, effect, native } = it.rule;
      if (!origins.has(it.rule))
        origins.set(it.rule, byPlace.get(JSON.stringify([file, line, effect, native]))?.shift());
      const origin = origins.get(it.rule);
      const when = () => (origin && this.consulted.add(origin) && origin === this.off ? NEVER_HOLDS : it.when);
      return Object.defineProperty({ ...it }, "when", { get: when });
    });
    return { ...program, rules };
  }
}

function keyOf({ effect, native }: Pick<Rule, "effect" | "native">): string {
  return `${effect} ${native}`;
}

/** The native rules of every rule in the lists, before repeats are dropped. */
function writtenNatives({ policy, lowering }: Compiled): string[] {
  const hookOnly = new Set(lowering.hookOnly);
  return policy.rules.flatMap((rule) => {
    const form = hookOnly.has(rule) ? [] : nativeForm(rule, policy.scope, policy.hook?.observe === false);
    return isObstacle(form) ? [] : [...new Set(form)].map((native) => keyOf({ effect: rule.effect, native }));
  });
}
