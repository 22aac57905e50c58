// Editors for the files that a build shares with the user. What is not assigned to keeps its text and its comments.
import { parse as parseToml, patch } from "@decimalturn/toml-patch";
import { getNodeValue, type JSONPath, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { isRecord } from "../../../runtime/call.js";
import { requireReadBack } from "./read-back.js";
import { assigned, SettingsDocument } from "./settings-document.js";

export interface Document {
  readonly text: string;
  get(path: JSONPath): unknown;
  /** Assigning `undefined` removes the key or the item. An index of -1 appends. In JSON, a new key can go `first`. */
  set(path: JSONPath, value: unknown, first?: boolean): void;
}

/** Throws a `SyntaxError` unless the text is blank, or is a sound file of the kind that its name says. */
export function openDocument(file: string, text: string): Document {
  const document = file.endsWith(".toml") ? new TomlDocument(text) : new SettingsDocument(text, parseJsonc);
  if (!isRecord(document.get([]))) throw new SyntaxError("it must be an object in braces");
  return document;
}

/** Of a repeated key, an edit would change the first and a program would read the last, so that is refused. */
function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const fail = (fault: string, offset: number) =>
    new SyntaxError(`${fault} on line ${text.slice(0, offset).split("\n").length}`);
  if (errors[0] || !tree)
    throw fail(errors[0] ? printParseErrorCode(errors[0].error) : "no value", errors[0]?.offset ?? 0);
  const nodes = [tree];
  for (const { type, children = [] } of nodes) {
    const keys = new Set<unknown>();
    for (const child of children) {
      const key: unknown = child.children?.[0]?.value;
      if (type === "object" && keys.has(key)) throw fail(`the key ${JSON.stringify(key)} is repeated`, child.offset);
      keys.add(key);
      nodes.push(child);
    }
  }
  return plain(getNodeValue(tree));
}

class TomlDocument implements Document {
  private readonly mark: string;
  private body: string;

  constructor(text: string) {
    this.mark = text.startsWith("\ufeff") ? "\ufeff" : "";
    this.body = text.slice(this.mark.length);
    try {
      parseToml(this.body);
    } catch (cause) {
      // The library's message has a place, a code frame and then the fault. One line holds the two that matter.
      const lines = (cause as Error).message.split("\n");
      throw new SyntaxError(lines.length > 1 ? `${lines[0]} ${lines.at(-1)}` : lines[0], { cause });
    }
  }

  get text(): string {
    return this.mark + this.body;
  }

  get(path: JSONPath): unknown {
    const member = (value: unknown, key: string | number): unknown =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
    return path.reduce(member, plain(parseToml(this.body)));
  }

  set(path: JSONPath, value: unknown): void {
    const meant = assigned(parseToml(this.body), path, value);
    this.body = withCommentsInPlace(this.body, withGapsKept(this.body, patch(this.body, meant)));
    requireReadBack("the TOML file", () => this.get([]), plain(meant));
  }
}

/**
 * The library puts a new key below the comments that end its table, and removes the comments above a key with the key.
 * Those are the user's, and mostly about the next table, so the key goes above them and they outlive it.
 */
function withCommentsInPlace(before: string, after: string): string {
  const [old, edited] = [before.split("\n"), after.split("\n")];
  const isAside = (line: string) => /^\s*(?:#|$)/.test(line);
  const most = Math.min(old.length, edited.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === edited[start]) start++;
  while (start + end < most && old.at(-1 - end) === edited.at(-1 - end)) end++;
  const [removed, added] = [old.slice(start, old.length - end), edited.slice(start, edited.length - end)];
  const lost = removed.filter((line) => line.trim().startsWith("#") && !added.includes(line));
  if (lost.length > 0)
    return edited.toSpliced(start, 0, ...(added.length === 0 ? removed.filter(isAside) : lost)).join("\n");
  if (removed.length > 0 || end === 0 || added.some((line) => line.startsWith("["))) return after;
  return old.toSpliced(old.slice(0, start).findLastIndex((line) => !isAside(line)) + 1, 0, ...added).join("\n");
}

/** The library keeps a comment in its column when the value before it shrinks. This puts the user's own gap back. */
function withGapsKept(before: string, after: string): string {
  const [old, edited] = [before.split("\n"), after.split("\n")];
  if (old.length !== edited.length) return after;
  const split = (line = "") => /^(.*\])([ \t]*)(#[^]*)$/.exec(line) ?? [];
  return edited
    .map((line, at) => {
      const [[, , gap, comment], [, code, , sameComment]] = [split(old[at]), split(line)];
      return comment !== undefined && comment === sameComment ? `${code}${gap}${comment}` : line;
    })
    .join("\n");
}

/** A copy in JSON's own types, so that two values can be compared. */
function plain(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (_, it: unknown) => (typeof it === "bigint" ? String(it) : it)));
}
