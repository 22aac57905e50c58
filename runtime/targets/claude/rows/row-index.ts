import { Candidate } from "./candidate.js";
import { MAX_SCANNED_ROWS, type Row, type RowsByPrefix } from "./format.js";
import { PrefixTree } from "./prefix-tree.js";

/** The rows that share a prefix. Most are alone under theirs, and a lookup is quicker for not reading an array. */
type Group = Candidate | PrefixGroup;

interface PrefixGroup {
  readonly rows: readonly Candidate[];
  readonly byNeedle: PrefixTree<Group> | undefined;
  /** Needles come after the prefix. */
  readonly prefixLength: number;
}

/**
 * Narrows a bucket to the few rows that can match a text: first by the literal prefix, then, where many rows share one
 * (`*.pem`, `*.key`, …), by a literal that the text must contain.
 */
export class RowIndex {
  private readonly groups: PrefixTree<Group>;
  private readonly anchors = new Set<string | undefined>();

  constructor(rowsByPrefix: RowsByPrefix, isPath: boolean) {
    const groups = new Map<string, Group>();
    for (const [prefix, rows] of Object.entries(rowsByPrefix)) {
      if (isPath) this.anchors.add(/^[.~/]?\//.exec(prefix)?.[0]);
      const candidateOf = (row: Row) => new Candidate(row, prefix.length, isPath);
      groups.set(
        prefix,
        rows.length > MAX_SCANNED_ROWS
          ? groupByNeedle(rows.map(candidateOf), prefix.length)
          : groupOf(rows.map(candidateOf)),
      );
    }
    this.groups = new PrefixTree(groups);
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

function groupOf(rows: readonly Candidate[]): Group {
  return rows.length === 1 && rows[0] ? rows[0] : { rows, prefixLength: 0, byNeedle: undefined };
}

function groupByNeedle(candidates: readonly Candidate[], prefixLength: number): Group {
  const byNeedle = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const { needle = "" } = candidate.row;
    if (!byNeedle.get(needle)?.push(candidate)) byNeedle.set(needle, [candidate]);
  }
  const rows = byNeedle.get("") ?? [];
  byNeedle.delete("");
  return {
    rows,
    prefixLength,
    byNeedle: new PrefixTree(new Map([...byNeedle].map(([needle, some]) => [needle, groupOf(some)]))),
  };
}

function collectGroup(group: Group, text: string, found: Candidate[]): void {
  if (group instanceof Candidate) return void found.push(group);
  for (const row of group.rows) found.push(row);
  const hits = group.byNeedle?.search(text, group.prefixLength);
  if (hits !== undefined) for (const hit of hits) collectGroup(hit, text, found);
}
