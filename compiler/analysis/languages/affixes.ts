import { PrefixTree } from "../../../runtime/targets/claude/rows/prefix-tree.js";
import { groupBy } from "../../collections.js";

/** Items by a key, to find those whose key starts, or starts with, a text. */
export class Affixes<Item> {
  private readonly tree: PrefixTree<Item[]>;
  private readonly groups: { readonly key: string; readonly items: Item[] }[];

  constructor(items: readonly Item[], keyOf: (item: Item) => string) {
    const byKey = groupBy(items, keyOf);
    this.tree = new PrefixTree(byKey);
    this.groups = [...byKey].map(([key, group]) => ({ key, items: group })).sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  /** In groups, which are not copied: one of them may hold every item. */
  compatible(text: string): (readonly Item[])[] {
    const shorter: Item[][] = [];
    this.tree.walk(text, 0, (group) => shorter.push(group), undefined);
    const longer = this.groups.slice(this.countUpTo(text), this.countUpTo(`${text}\uffff\uffff`));
    return [...shorter, ...longer.map(({ items }) => items)];
  }

  private countUpTo(text: string): number {
    let low = 0;
    for (let high = this.groups.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((this.groups[middle]?.key ?? "") <= text) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
