export interface Count {
  readonly key: string;
  count: number;
  /** The first call that was counted. */
  readonly example: string;
}

const KEPT = 5000;

/** Counts the commonest keys in bounded memory: when there are too many, the rarest half is forgotten. */
export class Tally {
  private counts = new Map<string, Count>();

  constructor(private readonly kept = KEPT) {}

  add(key: string, example: () => string): void {
    (this.counts.get(key) ?? this.open(key, example())).count++;
  }

  private open(key: string, example: string): Count {
    if (this.counts.size >= 2 * this.kept) this.counts = new Map(this.commonest(this.kept).map((it) => [it.key, it]));
    const count = { key: detach(key), count: 0, example: detach(example) };
    this.counts.set(count.key, count);
    return count;
  }

  commonest(most: number): Count[] {
    return [...this.counts.values()].sort((a, b) => b.count - a.count).slice(0, most);
  }
}

/** A slice of a string keeps the whole of it alive, and a transcript's strings can be huge. */
function detach(text: string): string {
  return Buffer.from(text).toString();
}
