import { RuleIndex } from "../../analysis/cover.js";
import type { ListedRule } from "../../analysis/extent.js";
import { groupBy } from "../../collections.js";
import { isNegation } from "../../targets/claude/lower/order.js";
import type { Layer } from "./layers.js";
import { hasClauses, type WrittenRule } from "./rules.js";

/** A native rule, and the written one that it stands for, wholly or in part. */
interface Form extends ListedRule {
  readonly rule: WrittenRule;
}

/** Tells which rules cover which, across layers. */
export class Comparison {
  private readonly index: RuleIndex<Form>;
  private readonly forms: ReadonlyMap<WrittenRule, readonly Form[]>;

  constructor(layers: readonly Layer[]) {
    const forms = layers.flatMap(formsOf);
    this.index = new RuleIndex(forms);
    this.forms = groupBy(forms, ({ rule }) => rule);
  }

  /** Other rules, of those that `admits` passes, that together match all that `rule` does. */
  cover(rule: WrittenRule, admits: (other: WrittenRule) => boolean, native?: string): WrittenRule[] | undefined {
    const { effect, base, document } = rule;
    const listed = native === undefined ? this.forms.get(rule) : undefined;
    const forms = listed?.filter((form) => !isNegation(form.native)) ?? [
      { effect, base, native: native ?? rule.native },
    ];
    // The rules of a voided file bear on nothing else, but will on each other once it is repaired.
    const counts = ({ rule: other }: Form) =>
      other !== rule && (!other.document.voided || other.document === document) && admits(other);
    const covers = forms.map((form) => this.index.cover(form, counts));
    if (forms.length === 0 || covers.includes(undefined)) return undefined;
    return [...new Set(covers.flatMap((cover) => cover?.map((form) => form.rule) ?? []))];
  }
}

/** A policy's exported rules come in their own order, since a `!path` cancels what is before it. */
function formsOf({ rules, compiled }: Layer, list: number): Form[] {
  const usable = rules.filter(({ hasSecret }) => !hasSecret);
  const formOf = (rule: WrittenRule, native = rule.native) => ({
    effect: rule.effect,
    native,
    base: rule.base,
    list,
    rule,
  });
  if (!compiled) return usable.map((rule) => formOf(rule));
  const byOrigin = new Map(usable.map((rule) => [rule.origin, rule]));
  const exported = compiled.lowering.lowered.flatMap(({ native, rule: origin }) => {
    const rule = byOrigin.get(origin);
    return rule ? [formOf(rule, native)] : [];
  });
  const seen = new Set(exported.map(({ rule }) => rule));
  return [...exported, ...usable.filter((rule) => !seen.has(rule) && !hasClauses(rule)).map((rule) => formOf(rule))];
}
