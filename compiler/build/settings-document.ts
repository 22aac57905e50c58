import {
  applyEdits,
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
    this.body = applyEdits(this.body, modify(this.body, path, value, { formattingOptions: this.formatting }));
    this.tree = undefined;
  }

  private node(path: JSONPath): Node | undefined {
    this.tree ??= parseTree(this.body);
    return this.tree && findNodeAtLocation(this.tree, path);
  }
}

function formattingOf(text: string): FormattingOptions | undefined {
  if (!text.trim().includes("\n") && text.includes('"')) return undefined;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const insertSpaces = !indent.startsWith("\t");
  return { insertSpaces, tabSize: insertSpaces ? indent.length : 4, eol: text.includes("\r\n") ? "\r\n" : "\n" };
}
