import { isDeepStrictEqual } from "node:util";
import { applyEdits, type Edit, findNodeAtLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";
import { appending, commaAfter, endOf, type Layout, layoutOf, replacing } from "./json-layout.js";
import { requireReadBack } from "./read-back.js";

const BYTE_ORDER_MARK = "\ufeff";

/** A settings file being edited in place: all that is not assigned to keeps its text, order and indentation. */
export class SettingsDocument {
  private readonly mark: string;
  private readonly layout: Layout | undefined;
  private body: string;
  private tree: Node | undefined;

  /** `text` is blank, or valid for `parse`, which is given only to allow comments. */
  constructor(
    text: string,
    private readonly parse: (text: string) => unknown = JSON.parse,
  ) {
    this.mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.body = text.trim() === "" ? "{}\n" : text.slice(this.mark.length);
    this.layout = layoutOf(this.body);
  }

  get text(): string {
    return this.mark + this.body;
  }

  get(path: JSONPath): unknown {
    if (path.length === 0) return this.parse(this.body);
    const node = this.node(path);
    return node && this.parse(this.body.slice(node.offset, node.offset + node.length));
  }

  /** Assigning `undefined` removes the key. An array index of -1 appends. Throws if the edit does anything else. */
  set(path: JSONPath, value: unknown, first = false): void {
    if (isDeepStrictEqual(this.get(path), value)) return;
    const meant = assigned(
      this.parse(this.body),
      path,
      value === undefined ? value : JSON.parse(JSON.stringify(value)),
    );
    if (value === undefined) this.remove(path);
    else if (!first || !this.prepend(path, value)) this.assign(path, value);
    requireReadBack("the settings", () => this.parse(this.body), meant);
  }

  /** Not with the library's `modify`, which leaves a character behind when it removes the last item of a list. */
  private remove(path: JSONPath): void {
    const node = this.node(path);
    const item = node?.parent?.type === "property" ? node.parent : node;
    if (!item?.parent) return;
    const { parent } = item;
    const siblings = parent.children ?? [];
    const at = siblings.indexOf(item);
    const [previous, next] = [siblings[at - 1], siblings[at + 1]];
    const offset = previous ? endOf(previous) : next ? item.offset : parent.offset + 1;
    const end = previous ? endOf(item) : next ? next.offset : endOf(parent) - 1;
    const around = this.body.slice(offset, item.offset) + this.body.slice(endOf(item), end);
    this.edit(
      around.includes("/") ? this.betweenComments(item, previous) : [{ offset, length: end - offset, content: "" }],
    );
  }

  /** Removes an item and one comma beside it, and leaves the comments around it. */
  private betweenComments(item: Node, previous: Node | undefined): Edit[] {
    const comma = commaAfter(this.body, item) ?? (previous && commaAfter(this.body, previous));
    const margin = /\r?\n[ \t]*$/.exec(this.body.slice(0, item.offset))?.[0] ?? "";
    // The line break before it may be what ends a comment.
    const keepsBreak =
      /\/\/.*\r?\n[ \t]*$/.test(this.body.slice(0, item.offset)) &&
      !/^,?[ \t]*(?:\/\/|\r?\n)/.test(this.body.slice(endOf(item)));
    const offset = item.offset - (keepsBreak ? 0 : margin.length);
    const commas = comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }];
    return [{ offset, length: endOf(item) - offset, content: "" }, ...commas];
  }

  /** Puts a new key before those that its object has, and above their comments. False if there are none. */
  private prepend(path: JSONPath, value: unknown): boolean {
    const parent = this.node(path.slice(0, -1));
    const next = parent?.children?.[0];
    if (!parent || !next || this.node(path)) return false;
    const before = this.body.slice(parent.offset + 1, next.offset);
    const [rest = ""] = /^[ \t]*\/\/.*/.exec(before) ?? [];
    const margin = /\r?\n[ \t]*$/.exec(before)?.[0] ?? (rest ? "\n" : (/^ */.exec(before)?.[0] ?? ""));
    const content = `${margin}${JSON.stringify(path.at(-1))}: ${JSON.stringify(value)},`;
    this.edit([{ offset: parent.offset + 1 + rest.length, length: 0, content }]);
    return true;
  }

  /** Not with the library's `modify`, which lays out the neighbours again and moves a comment off its line. */
  private assign(path: JSONPath, value: unknown): void {
    const node = this.node(path);
    if (node) return this.edit(replacing(this.body, this.layout, node, value));
    const [above, key = ""] = [path.slice(0, -1), path.at(-1)];
    const parent = this.node(above);
    if (!parent) return this.assign(above, assigned(undefined, [key], value));
    this.edit(appending(this.body, this.layout, parent, typeof key === "string" ? key : undefined, value));
  }

  private edit(edits: Edit[]): void {
    this.body = applyEdits(this.body, edits);
    this.tree = undefined;
  }

  private node(path: JSONPath): Node | undefined {
    this.tree ??= parseTree(this.body);
    return this.tree && findNodeAtLocation(this.tree, path);
  }
}

/** What `set` means, on parsed JSON. */
export function assigned(json: unknown, [key, ...rest]: JSONPath, value: unknown): unknown {
  if (key === undefined) return value;
  if (typeof key === "number") {
    const items: unknown[] = Array.isArray(json) ? json : [];
    const item = assigned(items[key], rest, value);
    return items.toSpliced(key < 0 ? items.length : key, 1, ...(item === undefined ? [] : [item]));
  }
  const members = new Map<string, unknown>(Object.entries(json ?? {}));
  members.set(key, assigned(members.get(key), rest, value));
  return Object.fromEntries([...members].filter(([, member]) => member !== undefined));
}
