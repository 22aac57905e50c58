/* A fix is offered only where it cannot widen what is allowed, so that `--fix` is safe to run unseen. */
import type { Span } from "../../../grammar/ast.js";
import { quote } from "../../../grammar/quote.js";
import { stringAt } from "../../../grammar/strings.js";
import type { Edit, Fix, Location } from "../../diagnostics/diagnostic.js";
import { isNegation } from "../../targets/claude/lower/order.js";
import { hasClauses, type WrittenRule } from "../context/rules.js";
import { code, show } from "./spelling.js";

/** Makes a deny or ask rule that does nothing do what was meant. The same repair of an allow rule would widen it. */
export function repairGuard(rule: WrittenRule, ...texts: string[]): Fix | undefined {
  return rule.effect === "allow" || texts.some(isNegation) ? undefined : rewrite(rule, ...texts);
}

/** Puts `texts` in place of what is between the rule's quotes. The caller answers for its being safe. */
export function rewrite(rule: WrittenRule, ...texts: string[]): Fix | undefined {
  const { start, end } = rule.location;
  if (!isEditable(rule)) return undefined;
  const items = texts.map((it) => (rule.origin ? quote(it) : JSON.stringify(it))).join(", ");
  const text = texts.length > 1 && !isInList(rule) ? `[${items}]` : items;
  return { title: `replace ${show(rule)} with ${texts.map(code).join(", ")}`, edits: [{ start, end, text }] };
}

export function remove(rule: WrittenRule): Fix | undefined {
  if (!isEditable(rule) || hasClauses(rule)) return undefined;
  const { text } = rule.document.text;
  const span = itemSpan(text, rule) ?? (rule.origin ? statementSpan(text, rule) : rule.location);
  return span && { title: `remove ${show(rule)}`, edits: [deletion(span)] };
}

function isInList({ document: { tree }, location: { start } }: WrittenRule): boolean {
  return !tree?.statements.some((it) => it.kind === "rule" && it.target.value.start === start);
}

/** A voided file has to be repaired by hand first, and a string that expands stands for other rules too. */
function isEditable({ document, location, origin, hasSecret, condition }: WrittenRule): boolean {
  // Repairing a condition can widen its rule.
  if (hasSecret || document.voided || condition) return false;
  if (!origin) return true;
  const raw = document.text.text.slice(location.start, location.end);
  return origin.subject !== "mcp" && /^["']/.test(raw) && stringAt(raw, 0).parts.every(({ kind }) => kind === "text");
}

/** An item of a list with one of the commas beside it, if the list has another item and no comment is in the way. */
function itemSpan(text: string, { location: { start, end }, origin }: WrittenRule): Span | undefined {
  const before = skipSpace(text, start - 1, -1);
  const after = skipSpace(text, end, 1);
  if (text[before] === "," && !(origin && endsComment(text, before))) return { start: before, end };
  const next = skipSpace(text, after + 1, 1);
  return text[after] === "," && !"]#".includes(text.charAt(next)) ? { start, end: next } : undefined;
}

function endsComment(text: string, at: number): boolean {
  const isLastOnLine = /^[ \t]*[\r\n]/.test(text.slice(at + 1, at + 100));
  return isLastOnLine && text.slice(text.lastIndexOf("\n", at) + 1, at).includes("#");
}

/** A statement that is just this rule, with its line if it has that to itself. */
function statementSpan(text: string, { origin, location }: WrittenRule): Span | undefined {
  if (!origin) return undefined;
  const { start, end } = origin.statement;
  const rest = text.slice(start, location.start) + text.slice(location.end, end);
  if (!/^[\w\s]+(?:\[[\s,]*\])?$/.test(rest)) return undefined;
  return removeLine(text, origin.statement);
}

/** Takes the line break too where nothing else is on the line. */
export function removeLine(text: string, { start, end, column }: Location): Edit {
  const lineEnd = /^[ \t]*(?:\r?\n|$)/.exec(text.slice(end, end + 100));
  return deletion({ start, end: column === 1 && lineEnd ? end + lineEnd[0].length : end });
}

function skipSpace(text: string, from: number, step: 1 | -1): number {
  let at = from;
  while (/\s/.test(text.charAt(at))) at += step;
  return at;
}

function deletion({ start, end }: Span): Edit {
  return { start, end, text: "" };
}

/** Applies the fixes that do not overlap an earlier one, and says which those were. */
export function applyFixes<Holder extends { readonly fix: Fix }>(text: string, holders: readonly Holder[]) {
  const startOf = ({ fix }: Holder) => fix.edits[0]?.start ?? 0;
  const applied: Holder[] = [];
  let fixed = "";
  let from = 0;
  for (const holder of holders.toSorted((a, b) => startOf(a) - startOf(b))) {
    if (startOf(holder) < from) continue;
    for (const edit of holder.fix.edits) {
      fixed += text.slice(from, edit.start) + edit.text;
      from = edit.end;
    }
    applied.push(holder);
  }
  return { text: fixed + text.slice(from), applied };
}
