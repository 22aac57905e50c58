import type { Name, Span, StringLiteral, StringPart } from "./ast.js";
import { isName, isPlainAscii } from "./keywords.js";

const ESCAPE = /\\(?:u[\da-fA-F]{4}|[^])/g;
const ESCAPE_OR_MARK = /\\[^]|[{,}]/g;

/**
 * What a word processor or a web page leaves in pasted text, and what would keep a pattern from ever matching: an odd
 * space, an invisible character other than the joiners of some scripts, or a long dash at the start of a flag.
 */
export function lookAlikes(): RegExp {
  return /(?![ \u200C\u200D])[\p{Cf}\p{Z}]|(?<=^|[\s"'])[\u2010-\u2015\u2212](?=[\w-])/gu;
}

export function nameAt(word: string, start: number): Name {
  return { kind: "name", text: isPlainAscii(word) ? word : word.normalize(), start, end: start + word.length };
}

export function stringAt(raw: string, start: number): StringLiteral {
  const body = raw.slice(1, -1);
  const isRaw = raw.startsWith("'");
  const text = isRaw ? body : unescape(body);
  const parts: StringPart[] = isRaw || !body.includes("{") ? [{ kind: "text", text }] : partsOf(body, start + 1);
  return { kind: "string", raw, text, parts, start, end: start + raw.length };
}

/** The first escape of a double-quoted string that means nothing. */
export function badEscape(raw: string, start: number): Span | undefined {
  if (!raw.startsWith('"') || !raw.includes("\\")) return undefined;
  for (const { 0: escape, index } of raw.matchAll(ESCAPE)) {
    if (decode(escape) === undefined) return { start: start + index, end: start + index + escape.length };
  }
  return undefined;
}

/** Braces that were meant as a choice but hold an expansion. Left literal, they would make a rule that matches nothing. */
export function nestedChoice({ raw, parts, start }: StringLiteral): Span | undefined {
  if (parts.every((part) => part.kind === "text")) return undefined;
  const open: { at: number; hasComma: boolean; holdsExpansion: boolean }[] = [];
  for (const { 0: mark, index } of raw.matchAll(ESCAPE_OR_MARK)) {
    const braces = mark === "}" ? open.pop() : open.at(-1);
    if (mark === "{") open.push({ at: index, hasComma: false, holdsExpansion: false });
    else if (braces && mark === ",") braces.hasComma = true;
    else if (braces && mark === "}" && raw[braces.at - 1] !== "$") {
      if (braces.hasComma && braces.holdsExpansion) return { start: start + braces.at, end: start + index + 1 };
      const outer = open.at(-1);
      if (outer)
        outer.holdsExpansion ||= braces.hasComma || braces.holdsExpansion || isName(raw.slice(braces.at + 1, index));
    }
  }
  return undefined;
}

function partsOf(body: string, start: number): StringPart[] {
  const parts: StringPart[] = [];
  let done = 0;
  for (const [open, close] of innermostBraces(body)) {
    const part = body[open - 1] === "$" ? undefined : expansion(body.slice(open + 1, close), start + open + 1);
    if (!part) continue;
    if (open > done) parts.push({ kind: "text", text: unescape(body.slice(done, open)) });
    parts.push(part);
    done = close + 1;
  }
  if (done < body.length) parts.push({ kind: "text", text: unescape(body.slice(done)) });
  return parts;
}

function* innermostBraces(body: string): Generator<[open: number, close: number]> {
  let open: number | undefined;
  for (const { 0: mark, index } of body.matchAll(ESCAPE_OR_MARK)) {
    if (mark === "{") open = index;
    if (mark !== "}" || open === undefined) continue;
    yield [open, index];
    open = undefined;
  }
}

function expansion(inside: string, start: number): StringPart | undefined {
  if (inside.includes(",")) return { kind: "choice", options: inside.split(",").map(unescape) };
  return isName(inside) ? { kind: "reference", name: nameAt(inside, start) } : undefined;
}

function unescape(body: string): string {
  return body.includes("\\") ? body.replace(ESCAPE, (escape) => decode(escape) ?? escape) : body;
}

function decode(escape: string): string | undefined {
  if (escape.length > 2) return String.fromCharCode(Number.parseInt(escape.slice(2), 16));
  return '"\\/{}\b\f\n\r\t'['"\\/{}bfnrt'.indexOf(escape.charAt(1))];
}
