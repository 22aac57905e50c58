import { Candidate } from "./candidate.js";
import type { RowsByPrefix } from "./format.js";
import { PrefixTree } from "./prefix-tree.js";

/** The rows that share a prefix. */
interface Group {
  readonly rows: Candidate[];
  byNeedle: PrefixTree<Candidate[]> | undefined;
}

/**
 * Narrows a bucket to the few rows that can match a text: first by the literal prefix, then, where many rows share one
 * (`*.pem`, `*.key`, …), by a literal that the text must contain.
 */
export class RowIndex {
  private readonly groups = new PrefixTree<Group>();
  private readonly anchors = new Set<string | undefined>();

  constructor(rowsByPrefix: RowsByPrefix, isPath: boolean) {
    for (const [prefix, rows] of Object.entries(rowsByPrefix)) {
      if (isPath) this.anchors.add(/^[.~/]?\//.exec(prefix)?.[0]);
      const group = this.groups.ensure(prefix, () => ({ rows: [], byNeedle: undefined }));
      for (const row of rows) {
        const home = row.needle ? (group.byNeedle ??= new PrefixTree()).ensure(row.needle, () => []) : group.rows;
        home.push(new Candidate(row, prefix.length, isPath));
      }
    }
  }

  /** Whether any path row starts at this anchor. */
  hasAnchor(anchor: string): boolean {
    return this.anchors.has(anchor);
  }

  candidates(text: string): Candidate[] {
    const found: Candidate[] = [];
    this.groups.walk(text, 0, collectGroup, found);
    return found;
  }
}

function collectGroup({ rows, byNeedle }: Group, text: string, found: Candidate[]): void {
  for (const row of rows) found.push(row);
  const hits = byNeedle?.search(text);
  if (hits !== undefined) for (const hit of hits) for (const row of hit) found.push(row);
}
