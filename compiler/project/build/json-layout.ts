// Where new text goes in a JSON or JSONC file. Only text is added, so that taking it out again restores the file.
import { createScanner, type Edit, type Node } from "jsonc-parser";

export interface Layout {
  readonly indent: string;
  readonly eol: string;
}

/** Undefined for a file that is all on one line, and is to stay so. */
export function layoutOf(text: string): Layout | undefined {
  if (!text.trim().includes("\n") && text.includes('"')) return undefined;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return { indent: indent.startsWith("\t") ? "\t" : indent, eol: text.includes("\r\n") ? "\r\n" : "\n" };
}

export function replacing(text: string, layout: Layout | undefined, node: Node, value: unknown): Edit[] {
  const { offset, length } = node;
  return [{ offset, length, content: print(value, layout, marginAt(text, offset)) }];
}

/** Adds a member to the end of an object, or with no `key`, of a list. */
export function appending(
  text: string,
  layout: Layout | undefined,
  parent: Node,
  key: string | undefined,
  value: unknown,
): Edit[] {
  const last = parent.children?.at(-1);
  const outer = marginAt(text, parent.offset);
  const isOnOwnLine = last && text.slice(parent.offset, last.offset).includes("\n");
  const margin = isOnOwnLine ? marginAt(text, last.offset) : outer + (layout?.indent ?? "");
  const name = key === undefined ? "" : `${JSON.stringify(key)}:${layout ? " " : ""}`;
  const member = (layout ? layout.eol + margin : "") + name + print(value, layout, margin);
  const insert = (offset: number, content: string): Edit => ({ offset, length: 0, content });
  if (!last) {
    const inside = text.slice(parent.offset + 1, endOf(parent) - 1);
    const closing = layout && !inside.includes("\n") ? layout.eol + outer : "";
    return [insert(parent.offset + 1 + inside.replace(/\r?\n[ \t]*$/, "").length, member + closing)];
  }
  const comma = commaAfter(text, last);
  const end = comma === undefined ? endOf(last) : comma + 1;
  // A comment on the last member's line is about that member.
  const [comments = ""] = /^(?:[ \t]*(?:\/\*[^]*?\*\/|\/\/[^\r\n]*))*/.exec(text.slice(end)) ?? [];
  if (comma !== undefined) return [insert(end + comments.length, `${member},`)];
  return [{ offset: end, length: comments.length, content: `,${comments}${member}` }];
}

/** The offset of the comma that follows a member, past any comments. */
export function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

export function endOf({ offset, length }: Node): number {
  return offset + length;
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function print(value: unknown, layout: Layout | undefined, margin: string): string {
  const text = JSON.stringify(value, undefined, layout?.indent);
  return layout ? text.replaceAll("\n", layout.eol + margin) : text;
}
