import { WHOLE_TOOLS } from "../../runtime/targets/claude/rows/format.js";
import { groupBy } from "../collections.js";
import { isPathDomain, layoutsOf, soleToolOf, universeOf } from "./domain.js";
import { type Extent, ExtentIndex, extentsOf, type ListedRule } from "./extent.js";
import { guessMember, type Language } from "./languages/language.js";
import { Budget, findText } from "./languages/search.js";
import { type DirectoryLayout, layoutsFor } from "./layout.js";

/** For one question. Past it the answer is "not shown", so a caller never acts on a guess. */
const STEPS = 50_000;

/** A relative deny also holds in additional directories, which a rule has to match too if it is to cover one. */
const ELSEWHERE = ["/my-other-directory"];

/**
 * Native rules, indexed once, to compare one rule at a time with.
 *
 * It compares what patterns match, within one tool: it does not know that a Read deny stops edits, that `auto` drops
 * broad rules, or that an exact allow rule approves lines that no wildcard does. Rules of all effects may be mixed, in
 * the order of their lists. A rule that is itself in the index is narrowed by the `!path` rules after it, and is never
 * compared with itself.
 */
export class RuleIndex<Rule extends ListedRule> {
  private readonly layouts = layoutsFor(ELSEWHERE);
  private readonly index: ExtentIndex<Extent<Rule>>;
  private readonly byRule: ReadonlyMap<ListedRule, readonly Extent<Rule>[]>;

  constructor(rules: readonly Rule[]) {
    this.index = new ExtentIndex(extentsOf(rules));
    this.byRule = groupBy(this.index.extents, ({ rule }) => rule);
  }

  /** Rules, of those that `admits` passes, that together match all that `rule` does, wherever the project lies. */
  cover(rule: ListedRule, admits?: (other: Rule) => boolean): Rule[] | undefined {
    const used = new Set<Rule>();
    const budget = new Budget(STEPS);
    const isOther: Admits<Rule> = (other) => other.rule !== rule && (admits?.(other.rule) ?? true);
    const isCovered = (extent: Extent<ListedRule>) => {
      const whole = this.wholeTool(extent, isOther);
      if (whole) return used.add(whole);
      return this.parts(extent).every(({ layout, within }) => {
        const catalog = this.index.catalog(extent.domain, layout);
        // Most rules are not covered, and one plain text of theirs shows it without a search.
        const guess = guessMember(within);
        if (guess !== undefined && !catalog.find(guess, isOther)) return false;
        const exclusion = (text: string) => {
          const entry = catalog.find(text, isOther);
          if (entry) used.add(entry.item.rule);
          return entry?.language;
        };
        return findText({ within, outside: [exclusion] }, budget) === undefined;
      });
    };
    return budget.attempt(() => this.extents(rule).every(isCovered), false) && used.size > 0 ? [...used] : undefined;
  }

  private extents(rule: ListedRule): readonly Extent<ListedRule>[] {
    return this.byRule.get(rule) ?? extentsOf([rule]);
  }

  /** Commands are compared in every spelling, since an exact rule may hold a run of blanks. */
  private parts(extent: Extent<ListedRule>): { layout: DirectoryLayout; within: Language[] }[] {
    const universe = isPathDomain(extent.domain) ? [universeOf(extent.domain)] : [];
    return layoutsOf(extent.domain, this.layouts).flatMap((layout) =>
      extent.languages(layout).map((language) => ({ layout, within: [language, ...universe] })),
    );
  }

  private wholeTool({ domain }: Extent<ListedRule>, isOther: Admits<Rule>): Rule | undefined {
    const tool = soleToolOf(domain);
    return tool === undefined
      ? undefined
      : this.index.catalog(WHOLE_TOOLS, this.layouts[0]).find(tool, isOther)?.item.rule;
  }
}

type Admits<Rule> = (extent: Extent<Rule>) => boolean;
