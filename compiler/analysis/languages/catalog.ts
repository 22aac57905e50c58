import { PrefixTree } from "../../../runtime/targets/claude/rows/prefix-tree.js";
import { groupBy } from "../../collections.js";
import { Affixes } from "./affixes.js";
import type { Language, Outline } from "./language.js";
import type { Exclusion } from "./search.js";

export interface Entry<Item> {
  readonly item: Item;
  readonly language: Language;
}

interface Filed<Item> extends Entry<Item> {
  readonly outline: Outline;
  readonly order: number;
}

/** Many languages, indexed by their literal text so that a question reads only the few that can matter. */
export class Catalog<Item> {
  private readonly filed: readonly Filed<Item>[];
  private byLiteral: PrefixTree<Filed<Item>[]> | undefined = undefined;
  private byPrefix: Affixes<Filed<Item>> | undefined = undefined;
  private bySuffix: Affixes<Filed<Item>> | undefined = undefined;

  constructor(entries: readonly Entry<Item>[]) {
    this.filed = entries.map(({ item, language }, order) => ({ item, language, outline: language.outline(), order }));
  }

  /** The earliest entry that holds the text. */
  find(text: string, admits: (item: Item) => boolean = () => true): Entry<Item> | undefined {
    this.byLiteral ??= byRarestLiteral(this.filed);
    const groups = new Set<Filed<Item>[]>();
    for (let at = 0; at <= text.length; at++) this.byLiteral.walk(text, at, collect, groups);
    return [...groups]
      .flat()
      .sort((a, b) => a.order - b.order)
      .find(({ item, language, outline }) => text.startsWith(outline.prefix) && admits(item) && language.has(text));
  }

  exclusion(admits?: (item: Item) => boolean): Exclusion {
    return (text) => this.find(text, admits)?.language;
  }

  /** The entries that may share a text with `language`, judging by how both start and end. */
  *near(language: Language): Generator<Entry<Item>> {
    const { prefix, suffix } = language.outline();
    const starting = (this.byPrefix ??= new Affixes(this.filed, (it) => it.outline.prefix)).compatible(prefix);
    this.bySuffix ??= new Affixes(this.filed, (it) => reversed(it.outline.suffix));
    const ending = suffix === "" ? starting : this.bySuffix.compatible(reversed(suffix));
    for (const group of total(starting) <= total(ending) ? starting : ending) {
      for (const entry of group) if (fits(entry.outline, prefix, suffix)) yield entry;
    }
  }
}

function byRarestLiteral<Item>(filed: readonly Filed<Item>[]): PrefixTree<Filed<Item>[]> {
  const uses = groupBy(
    filed.flatMap(({ outline }) => outline.literals),
    (literal) => literal,
  );
  const rarestFirst = (a: string, b: string) =>
    (uses.get(a)?.length ?? 0) - (uses.get(b)?.length ?? 0) || b.length - a.length;
  return new PrefixTree(groupBy(filed, ({ outline }) => outline.literals.toSorted(rarestFirst)[0] ?? ""));
}

function collect<Group>(group: Group, _text: string, groups: Set<Group>): void {
  groups.add(group);
}

function fits(other: Outline, prefix: string, suffix: string): boolean {
  const startsAlike = prefix.startsWith(other.prefix) || other.prefix.startsWith(prefix);
  return startsAlike && (suffix.endsWith(other.suffix) || other.suffix.endsWith(suffix));
}

function reversed(text: string): string {
  return text.split("").reverse().join("");
}

function total(groups: readonly (readonly unknown[])[]): number {
  return groups.reduce((sum, group) => sum + group.length, 0);
}
