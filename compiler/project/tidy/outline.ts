// A policy as `tidy` sees it: groups of plain rules, which it may rewrite, between texts that it keeps word for word.
import type { Comment, RuleStatement, Statement } from "../../../grammar/ast.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import type { PolicyRule } from "../../policy/policy.js";
import { isNegation } from "../../targets/claude/lower/order.js";

/** One pattern of a plain rule. */
export type Entry = Pick<PolicyRule, "effect" | "subject" | "pattern" | "that">;

/** The rules under one comment, up to a blank line. Rules under none are one group, whatever blank lines part them. */
export interface Group {
  /** The comment lines right above it. */
  readonly heading: string;
  readonly entries: readonly Entry[];
  /** Its statements, while they are unchanged, if their braces are more compact than any that `tidy` writes. */
  readonly written?: string | undefined;
}

export type Block = { readonly hasBlankLineAbove: boolean } & (Group | { readonly text: string });
export type Outline = readonly Block[];

export function isGroup(block: Block): block is Block & Group {
  return "entries" in block;
}

export function keyOf({ effect, subject, pattern, that }: Entry): string {
  return JSON.stringify([effect, subject, pattern, that?.toSorted()]);
}

export function entriesOf(outline: Outline): Entry[] {
  return outline.filter(isGroup).flatMap(({ entries }) => entries);
}

/** The policy's source has to be formatted, so that each statement starts a line. */
export function readOutline({ files, policy }: Compiled): Outline {
  const own = files.at(-1);
  if (!own) return [];
  const { text } = own.source;
  const { statements, comments } = own.tree;
  const ownRules = policy.rules.filter(({ statement }) => statement.file === own.file);
  const rulesAt = groupBy(ownRules, ({ statement }) => statement.start);
  // A `!path` cancels the native rules before it, so their order has a meaning.
  const isOrdered = ownRules.some(({ subject, pattern = "" }) => subject === "native" && isNegation(pattern));
  const blocks: Block[] = [];
  let from = 0;
  for (const statement of statements) {
    const end = `${text}\n`.indexOf("\n", statement.end);
    const { loose, heading, hasBlankLineAbove } = readGap(text.slice(from, statement.start));
    const written = text.slice(statement.start, end);
    const rules = rulesAt.get(statement.start) ?? [];
    const isMovable =
      isPlain(statement) &&
      !(isOrdered && statement.target.subject.text === "native") &&
      !/^#\s*permc-ignore(?!-file)/m.test(heading) &&
      !hasCommentWithin(statement.start, end, comments);
    blocks.push(...loose);
    const entries = rules.map(({ effect, subject, pattern, that }) => ({ effect, subject, pattern, that }));
    const last = blocks.at(-1);
    if (!isMovable || rules.length === 0) blocks.push({ hasBlankLineAbove, text: heading + written });
    else if (last && isGroup(last) && heading === "" && (!hasBlankLineAbove || last.heading === "")) {
      const joined = `${last.written}${hasBlankLineAbove ? "\n" : ""}\n${written}`;
      blocks[blocks.length - 1] = { ...last, entries: [...last.entries, ...entries], written: joined };
    } else blocks.push({ hasBlankLineAbove, heading, entries, written });
    from = end;
  }
  const rest = readGap(`${text.slice(from)}\n`).loose;
  const multiplies = (written = "") => /"[^"\n]*\{[^"\n]*,[^"\n]*\}[^"\n]*\{[^"\n]*,/.test(written);
  return [
    ...blocks.map((it) => (isGroup(it) && !multiplies(it.written) ? { ...it, written: undefined } : it)),
    ...rest,
  ];
}

/** It has only strings, and no clause but `that`. Any other clause may mean something that `tidy` does not know. */
function isPlain(statement: Statement): statement is RuleStatement {
  if (statement.kind !== "rule") return false;
  const { value, tools = value } = statement.target;
  const items = [value, tools].flatMap((it) => (it.kind === "list" ? it.items : it.kind === "all" ? [] : [it]));
  const isLiteral = items.every((it) => it.kind === "string" && it.parts.every(({ kind }) => kind !== "reference"));
  return isLiteral && statement.clauses.every(({ kind }) => kind === "that");
}

function hasCommentWithin(start: number, end: number, comments: readonly Comment[]): boolean {
  return comments.some((comment) => comment.start > start && comment.start < end);
}

/** What stands between two statements: comments on their own, and the one that is right above the second. */
function readGap(gap: string) {
  const paragraphs = gap.split("\n\n");
  const heading = paragraphs.pop()?.replace(/^\n/, "") ?? "";
  const loose = paragraphs.flatMap((text, at) => (text.trim() ? { hasBlankLineAbove: at > 0, text: text.trim() } : []));
  return { loose, heading, hasBlankLineAbove: paragraphs.length > 0 };
}

/** `change` gives what takes an entry's place, if anything does. */
export function mapEntries(outline: Outline, change: (entry: Entry) => Entry | readonly Entry[]): Outline {
  return outline.map((block) => {
    if (!isGroup(block)) return block;
    const entries = block.entries.flatMap(change);
    const isSame = entries.length === block.entries.length && entries.every((it, at) => it === block.entries[at]);
    return isSame ? block : { ...block, entries, written: undefined };
  });
}

/** Adds the entries to the first allow rules that are under no comment, or else starts such a group before the tests. */
export function withEntries(outline: Outline, entries: readonly Entry[]): Outline {
  if (entries.length === 0) return outline;
  const home = outline
    .filter(isGroup)
    .find((it) => it.heading === "" && it.entries.some((it) => it.effect === "allow"));
  if (!home) return withBlock(outline, { hasBlankLineAbove: true, heading: "", entries });
  return outline.map((it) =>
    it === home ? { ...home, entries: [...home.entries, ...entries], written: undefined } : it,
  );
}

/** Puts a paragraph after the last one that holds a rule, or else at the end. */
export function withBlock(outline: Outline, block: Block): Outline {
  const last = outline.findLastIndex((it) => isGroup(it) || /^(?:allow|ask|deny) /m.test(it.text));
  const next = outline.findIndex((it, at) => at > last && it.hasBlankLineAbove);
  return outline.toSpliced(last < 0 || next < 0 ? outline.length : next, 0, block);
}
