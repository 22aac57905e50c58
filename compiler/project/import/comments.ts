import { type Node, visit } from "jsonc-parser";
import { NO_EFFECT } from "../../checks/no-effect.js";
import type { SourceText } from "../../source-text.js";
import { escapeControls } from "../../text.js";

/** The comments on one key or rule, without their markers. */
export interface Notes {
  readonly above: string[];
  readonly beside: string[];
}

interface Comment {
  readonly offset: number;
  readonly lines: readonly string[];
}

/** Gives each comment to the value that ends its line, or else to the next anchor. `closing` are those after the last. */
export function attachComments(source: SourceText, anchors: readonly Node[]) {
  const sorted = anchors.toSorted((a, b) => a.offset - b.offset);
  const notes = new Map<Node, Notes>(sorted.map((node) => [node, { above: [], beside: [] }]));
  const closing: string[] = [];
  const lineOf = (offset: number) => source.lines.position(offset).line;
  let next = 0;
  for (const { offset, lines } of sorted.length > 0 ? findComments(source.text) : []) {
    while ((sorted[next]?.offset ?? Infinity) < offset) next++;
    const [before, after] = [sorted[next - 1], sorted[next]];
    const isBeside = before && isScalar(before) && lineOf(before.offset + before.length) === lineOf(offset);
    const into = (isBeside ? notes.get(before)?.beside : after && notes.get(after)?.above) ?? closing;
    for (const line of lines) into.push(line);
  }
  return { notes, closing };
}

function isScalar(node: Node): boolean {
  return (node.type === "property" ? node.children?.[1] : node)?.children === undefined;
}

function findComments(text: string): Comment[] {
  const comments: Comment[] = [];
  visit(text, { onComment: (offset, length) => void comments.push({ offset, lines: linesOf(offset, length) }) });
  return comments;

  function linesOf(offset: number, length: number): string[] {
    const comment = text.slice(offset, offset + length);
    if (comment.startsWith("//")) return [withoutMarker(comment)];
    const lines = comment
      .slice("/*".length)
      .replace(/\*\/$/, "")
      .split(/[\r\n]/);
    return lines.flatMap((line) => line.trim().replace(/^\*+ ?/, "") || []);
  }
}

/** JSON has no comments, so people write them as strings among the rules. */
export function isComment(text: string): boolean {
  return /^\s*(?:\/\/|#|$)/.test(text);
}

export function withoutMarker(comment: string): string {
  return comment.replace(/^\s*(?:\/\/|#) ?/, "");
}

export function commentLines(lines: readonly string[]): string[] {
  // The parser takes a replacement character for a sign of a wrong encoding, and no file can hold a lone surrogate.
  const clean = (line: string) => escapeControls(line.replaceAll("\t", " ").replaceAll(/[\uFFFD\p{Cs}]/gu, "?"));
  return lines.map((line) => `# ${clean(line)}`.trimEnd());
}

export function withRemark(statement: string, beside: readonly string[]): string {
  return beside.length > 0 ? `${statement} ${commentLines([beside.join(" ")]).join("")}` : statement;
}

/** Keeps something that no statement can hold. */
export function leftOut(cause: string, written: string): string[] {
  return commentLines([`Left out, since ${cause}: ${written}`]);
}

export function noEffect(cause: string): string[] {
  return commentLines([`${NO_EFFECT} ${cause}.`]);
}
