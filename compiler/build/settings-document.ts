import {
  applyEdits,
  type Edit,
  findNodeAtLocation,
  type FormattingOptions,
  getNodeValue,
  type JSONPath,
  modify,
  type Node,
  parseTree,
} from "jsonc-parser";
import { isDeepStrictEqual } from "node:util";

const BYTE_ORDER_MARK = "\ufeff";

/** A settings file being edited in place: all that is not assigned to keeps its text, order and indentation. */
export class SettingsDocument {
  private readonly mark: string;
  private readonly formatting: FormattingOptions | undefined;
  private body: string;
  private tree: Node | undefined;

  /** `text` is valid JSON, or blank. */
  constructor(text: string) {
    this.mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.body = text.trim() === "" ? "{}\n" : text.slice(this.mark.length);
    this.formatting = formattingOf(this.body);
  }

  get text(): string {
    return this.mark + this.body;
  }

  get(path: JSONPath): unknown {
    const node = this.node(path);
    // Through JSON, since the parser's objects have no prototype and would equal no others.
    return node && JSON.parse(JSON.stringify(getNodeValue(node)));
  }

  /** Assigning `undefined` removes the key. An array index of -1 appends. */
  set(path: JSONPath, value: unknown): void {
    if (isDeepStrictEqual(this.get(path), value)) return;
    const { formatting } = this;
    if (!formatting || !Array.isArray(value) || value.length === 0)
      return this.edit(modify(this.body, path, value, { formattingOptions: formatting }));
    // The library takes quadratic time to lay out a list, so it only makes the place for one.
    this.set(path, []);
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

function layOut(value: unknown, { insertSpaces, tabSize = 0, eol }: FormattingOptions, margin: string): string {
  return JSON.stringify(value, undefined, insertSpaces ? tabSize : "\t").replaceAll("\n", eol + margin);
}

function formattingOf(text: string): FormattingOptions | undefined {
  if (!text.trim().includes("\n") && text.includes('"')) return undefined;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const insertSpaces = !indent.startsWith("\t");
  return { insertSpaces, tabSize: insertSpaces ? indent.length : 4, eol: text.includes("\r\n") ? "\r\n" : "\n" };
}
