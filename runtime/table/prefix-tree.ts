interface Node<T> {
  /** The text between the parent and this node. */
  edge: string;
  value: T | undefined;
  children: Map<number, Node<T>> | undefined;
}

/** A radix tree: a lookup costs the length of the text, however many keys there are. */
export class PrefixTree<T> {
  private readonly root: Node<T> = { edge: "", value: undefined, children: undefined };

  /** The value under `key`, which `create` makes if there is none yet. */
  ensure(key: string, create: () => T): T {
    let node = this.root;
    for (let at = 0; at < key.length; at += node.edge.length) node = descend(node, key, at);
    return (node.value ??= create());
  }

  /** Calls `visit` for every key that `text` has at offset `from`, shortest first. */
  walk<State>(text: string, from: number, visit: (value: T, text: string, state: State) => void, state: State): void {
    let node: Node<T> | undefined = this.root;
    let at = from;
    do {
      if (node.value !== undefined) visit(node.value, text, state);
      at += node.edge.length;
      node = at < text.length ? node.children?.get(text.charCodeAt(at)) : undefined;
    } while (node !== undefined && sharedLength(node.edge, text, at) === node.edge.length);
  }

  /** The values of the keys that occur anywhere in `text`, or undefined if none does. */
  search(text: string): Set<T> | undefined {
    const hits: { found: Set<T> | undefined } = { found: undefined };
    const starts = this.root.children;
    for (let at = 0; starts !== undefined && at < text.length; at++) {
      if (starts.has(text.charCodeAt(at))) this.walk(text, at, addHit, hits);
    }
    return hits.found;
  }
}

function addHit<T>(value: T, _text: string, hits: { found: Set<T> | undefined }): void {
  (hits.found ??= new Set()).add(value);
}

/** The child on the way to `key`, made or split as needed. */
function descend<T>(parent: Node<T>, key: string, at: number): Node<T> {
  const children = (parent.children ??= new Map<number, Node<T>>());
  const existing = children.get(key.charCodeAt(at));
  const length = existing ? sharedLength(existing.edge, key, at) : key.length - at;
  if (existing?.edge.length === length) return existing;
  const child: Node<T> = { edge: key.slice(at, at + length), value: undefined, children: undefined };
  if (existing) {
    existing.edge = existing.edge.slice(length);
    child.children = new Map([[existing.edge.charCodeAt(0), existing]]);
  }
  children.set(key.charCodeAt(at), child);
  return child;
}

function sharedLength(edge: string, text: string, at: number): number {
  const most = Math.min(edge.length, text.length - at);
  let length = 0;
  while (length < most && edge.charCodeAt(length) === text.charCodeAt(at + length)) length++;
  return length;
}
