/*
 * A radix tree: a lookup costs the length of the text, however many keys there are. With thousands of keys that time is
 * mostly cache misses, so the nodes are packed into one array, each next to its descendants. A node is: the index of its
 * value, the length of its edge, the number of its slots, the edge's characters, and the slots, which are a hash table
 * from a child's first character to its offset.
 */
const HEADER = 3;
const NONE = -1;

export class PrefixTree<T> {
  private readonly nodes: Int32Array;
  private readonly values: readonly T[];
  /** A bit for each key's first character, modulo 32. A search passes over the others. */
  private readonly starts: number;

  constructor(entries: ReadonlyMap<string, T>) {
    const keys = [...entries.keys()].sort();
    this.nodes = new Int32Array(pack(keys));
    this.values = keys.map((key) => entries.get(key) as T);
    this.starts = keys.reduce((bits, key) => bits | (key === "" ? -1 : 1 << key.charCodeAt(0)), 0);
  }

  /** Calls `visit` for every key that `text` has at offset `from`, shortest first. */
  walk<State>(text: string, from: number, visit: (value: T, text: string, state: State) => void, state: State): void {
    const { nodes } = this;
    for (let node = 0, at = from; node !== NONE;) {
      const slots = node + HEADER + (nodes[node + 1] ?? 0);
      for (let edge = node + HEADER; edge < slots; edge++) {
        if (at === text.length || nodes[edge] !== text.charCodeAt(at++)) return;
      }
      const index = nodes[node] ?? NONE;
      if (index !== NONE) visit(this.values[index] as T, text, state);
      const count = nodes[node + 2] ?? 0;
      if (at === text.length || count === 0) return;
      node = nodes[slotOf(nodes, slots, count, text.charCodeAt(at++)) + 1] ?? NONE;
    }
  }

  /** The values of the keys that occur in `text` from offset `from` on, each once. */
  search(text: string, from = 0): T[] {
    const found: T[] = [];
    const { starts } = this;
    for (let at = from; at < text.length; at++) {
      if (starts & (1 << text.charCodeAt(at))) this.walk(text, at, addHit, found);
    }
    return found.length > 1 ? [...new Set(found)] : found;
  }
}

function addHit<T>(value: T, _text: string, found: T[]): void {
  found.push(value);
}

/** The slot that holds the character, or the free one where it belongs. There is always a free one. */
function slotOf(nodes: ArrayLike<number>, slots: number, count: number, character: number): number {
  for (let probe = character; ; probe++) {
    const slot = slots + 2 * (probe & (count - 1));
    if (nodes[slot] === character || nodes[slot] === NONE) return slot;
  }
}

/** Keys that agree up to `depth`, and the slot in their parent that is to hold their node's offset. */
interface Branch {
  readonly first: number;
  last: number;
  readonly depth: number;
  link: number;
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

function packNode(keys: readonly string[], branch: Branch, nodes: number[]): Branch[] {
  const lowest = keys[branch.first] ?? "";
  const end = sharedEnd(lowest, keys[branch.last] ?? "", branch.depth);
  const children = branchesAt(keys, branch, end);
  const count = children.length === 0 ? 0 : 2 ** (32 - Math.clz32(children.length));
  nodes.push(lowest.length === end ? branch.first : NONE, end - branch.depth, count);
  for (let at = branch.depth; at < end; at++) nodes.push(lowest.charCodeAt(at));
  const slots = nodes.length;
  for (let slot = 0; slot < count; slot++) nodes.push(NONE, NONE);
  for (const child of children) {
    const character = keys[child.first]?.charCodeAt(end) ?? NONE;
    child.link = slotOf(nodes, slots, count, character) + 1;
    nodes[child.link - 1] = character;
  }
  return children;
}

function sharedEnd(lowest: string, highest: string, from: number): number {
  let end = from;
  while (end < lowest.length && lowest.charCodeAt(end) === highest.charCodeAt(end)) end++;
  return end;
}

/** Splits a branch's longer keys by their character at `depth`. */
function branchesAt(keys: readonly string[], { first, last }: Branch, depth: number): Branch[] {
  const branches: Branch[] = [];
  for (let at = keys[first]?.length === depth ? first + 1 : first; at <= last; at++) {
    const open = branches.at(-1);
    if (open && keys[open.first]?.[depth] === keys[at]?.[depth]) open.last = at;
    else branches.push({ first: at, last: at, depth: depth + 1, link: NONE });
  }
  return branches;
}
