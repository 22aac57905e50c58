/*
 * A radix tree: a lookup costs the length of the text, however many keys there are. With thousands of keys that time is
 * mostly cache misses, so the nodes are packed into one array, each next to its descendants. A node is: the index of its
 * value, the length of its edge, the number of its children, the edge's characters, and for each child in order its
 * first character and its offset.
 */
const HEADER = 3;
const NONE = -1;

export class PrefixTree<T> {
  private readonly nodes: Int32Array;
  private readonly values: readonly T[];

  constructor(entries: ReadonlyMap<string, T>) {
    const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
    this.nodes = Int32Array.from(pack(sorted.map(([key]) => key)));
    this.values = sorted.map(([, value]) => value);
  }

  /** Calls `visit` for every key that `text` has at offset `from`, shortest first. */
  walk<State>(text: string, from: number, visit: (value: T, text: string, state: State) => void, state: State): void {
    const { nodes } = this;
    for (let node = 0, at = from; node !== NONE;) {
      const children = node + HEADER + (nodes[node + 1] ?? 0);
      for (let edge = node + HEADER; edge < children; edge++) {
        if (at === text.length || nodes[edge] !== text.charCodeAt(at++)) return;
      }
      const index = nodes[node] ?? NONE;
      if (index !== NONE) visit(this.values[index] as T, text, state);
      if (at === text.length) return;
      node = findChild(nodes, children, nodes[node + 2] ?? 0, text.charCodeAt(at++));
    }
  }

  /** The values of the keys that occur anywhere in `text`, or undefined if none does. */
  search(text: string): Set<T> | undefined {
    const hits: { found: Set<T> | undefined } = { found: undefined };
    for (let at = 0; at < text.length; at++) this.walk(text, at, addHit, hits);
    return hits.found;
  }
}

function addHit<T>(value: T, _text: string, hits: { found: Set<T> | undefined }): void {
  (hits.found ??= new Set()).add(value);
}

function findChild(nodes: Int32Array, children: number, count: number, character: number): number {
  for (let low = 0, high = count; low < high;) {
    const middle = (low + high) >> 1;
    const found = nodes[children + 2 * middle] ?? NONE;
    if (found === character) return nodes[children + 2 * middle + 1] ?? NONE;
    if (found < character) low = middle + 1;
    else high = middle;
  }
  return NONE;
}

/** Keys that agree up to `depth`, and the place in their parent that is to hold their node's offset. */
interface Branch {
  readonly first: number;
  last: number;
  readonly depth: number;
  readonly link: number;
}

/** `keys` are sorted. It keeps its own stack, since keys may nest as deep as they are long. */
function pack(keys: readonly string[]): number[] {
  if (keys.length === 0) return [NONE, 0, 0];
  const nodes: number[] = [];
  const waiting: Branch[] = [{ first: 0, last: keys.length - 1, depth: 0, link: NONE }];
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    if (branch.link !== NONE) nodes[branch.link] = nodes.length;
    for (const child of packNode(keys, branch, nodes)) waiting.push(child);
  }
  return nodes;
}

function packNode(keys: readonly string[], { first, last, depth }: Branch, nodes: number[]): Branch[] {
  const [lowest, highest, node] = [keys[first] ?? "", keys[last] ?? "", nodes.length];
  nodes.push(NONE, 0, 0);
  let end = depth;
  while (end < lowest.length && lowest.charCodeAt(end) === highest.charCodeAt(end))
    nodes.push(lowest.charCodeAt(end++));
  const children: Branch[] = [];
  for (let at = first; at <= last; at++) {
    const [key, child] = [keys[at] ?? "", children.at(-1)];
    if (key.length === end) nodes[node] = at;
    else if (child && nodes[child.link - 1] === key.charCodeAt(end)) child.last = at;
    else children.push({ first: at, last: at, depth: end + 1, link: nodes.push(key.charCodeAt(end), NONE) - 1 });
  }
  nodes[node + 1] = end - depth;
  nodes[node + 2] = children.length;
  return children;
}
