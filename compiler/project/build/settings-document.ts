import { isDeepStrictEqual } from "node:util";
import {
  applyEdits,
  createScanner,
  type Edit,
  findNodeAtLocation,
  type FormattingOptions,
  type JSONPath,
  modify,
  type Node,
  parseTree,
} from "jsonc-parser";
import { requireReadBack } from "./read-back.js";

const BYTE_ORDER_MARK = "\ufeff";

/** A settings file being edited in place: all that is not assigned to keeps its text, order and indentation. */
export class SettingsDocument {
  private readonly mark: string;
  private readonly formatting: FormattingOptions | undefined;
  private body: string;
  private tree: Node | undefined;

  /** `text` is blank, or valid for `parse`, which is given only to allow comments. */
  constructor(
    text: string,
    private readonly parse: (text: string) => unknown = JSON.parse,
  ) {
    this.mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.body = text.trim() === "" ? "{}\n" : text.slice(this.mark.length);
    this.formatting = formattingOf(this.body);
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
    const scanner = createScanner(this.body, true);
    const commaAfter = (node: Node) => {
      scanner.setPosition(endOf(node));
      scanner.scan();
      return this.body[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
    };
    const comma = commaAfter(item) ?? (previous && commaAfter(previous));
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

  private assign(path: JSONPath, value: unknown): void {
    const { formatting } = this;
    if (!formatting || !Array.isArray(value) || value.length === 0 || path.includes(-1))
      return this.edit(modify(this.body, [...path], value, { formattingOptions: formatting }));
    // The library takes quadratic time to lay out a list, so it only makes the place for one.
    this.assign(path, []);
    const { offset = 0, length = 0 } = this.node(path) ?? {};
    const margin = /^[ \t]*/.exec(this.body.slice(this.body.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
    this.edit([{ offset, length, content: layOut(value, formatting, margin) }]);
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

function endOf({ offset, length }: Node): number {
  return offset + length;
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

function layOut(value: unknown, { insertSpaces, tabSize = 0, eol }: FormattingOptions, margin: string): string {
  return JSON.stringify(value, undefined, insertSpaces ? tabSize : "\t").replaceAll("\n", eol + margin);
}

function formattingOf(text: string): FormattingOptions | undefined {
  if (!text.trim().includes("\n") && text.includes('"')) return undefined;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const insertSpaces = !indent.startsWith("\t");
  return { insertSpaces, tabSize: insertSpaces ? indent.length : 4, eol: text.includes("\r\n") ? "\r\n" : "\n" };
}
