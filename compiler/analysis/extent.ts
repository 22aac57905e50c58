import type { PathPattern, Pattern } from "../../runtime/targets/claude/rules/pattern.js";
import { type NativeRule, readRule } from "../../runtime/targets/claude/rules/rule.js";
import { groupBy } from "../collections.js";
import { type Domain, domainOf, languagesOf } from "./domain.js";
import { Catalog } from "./languages/catalog.js";
import type { Language } from "./languages/language.js";
import type { DirectoryLayout } from "./layout.js";

/** `list` tells settings files apart, since a `!path` cancels rules of its own file only. */
export type ListedRule = NativeRule & { readonly list?: number };

/** What one rule matches in one domain. */
export interface Extent<Rule> {
  readonly rule: Rule;
  readonly domain: Domain;
  readonly pattern: Pattern;
  /** The `!path` rules that narrow it. */
  readonly negations: readonly PathPattern[];
  /** Their union is what it is sure to match. */
  readonly languages: (layout: DirectoryLayout) => readonly Language[];
}

/** `rules` are in the order of their lists. A negation has no extent of its own. */
export function extentsOf<Rule extends ListedRule>(rules: readonly Rule[]): Extent<Rule>[] {
  const later = new Map<string, readonly PathPattern[]>();
  const extentOf = (rule: Rule, pattern: Pattern): Extent<Rule>[] => {
    const domain = domainOf(pattern);
    const list = `${rule.list ?? 0} ${rule.effect} ${domain}`;
    const negations = (pattern.kind === "path" && pattern.anchor === "./" && later.get(list)) || [];
    if (pattern.kind !== "path" || !pattern.negated) {
      const languages = (layout: DirectoryLayout) => languagesOf(pattern, rule.effect, layout, negations);
      return [{ rule, domain, pattern, negations, languages }];
    }
    later.set(list, [pattern, ...negations]);
    return [];
  };
  return rules
    .toReversed()
    .flatMap((rule) => readRule(rule).flatMap((pattern) => extentOf(rule, pattern)))
    .reverse();
}

/** Extents by domain. Each domain is indexed when it is first asked for. */
export class ExtentIndex<Item extends Extent<unknown>> {
  private readonly byDomain: ReadonlyMap<Domain, readonly Item[]>;
  private readonly catalogs = new Map<string, Catalog<Item>>();

  constructor(readonly extents: readonly Item[]) {
    this.byDomain = groupBy(extents, ({ domain }) => domain);
  }

  catalog(domain: Domain, layout: DirectoryLayout): Catalog<Item> {
    const key = `${domain} ${layout.home} ${layout.root}`;
    const entries = () =>
      (this.byDomain.get(domain) ?? []).flatMap((item) =>
        item.languages(layout).map((language) => ({ item, language })),
      );
    const catalog = this.catalogs.get(key) ?? new Catalog(entries());
    this.catalogs.set(key, catalog);
    return catalog;
  }
}
