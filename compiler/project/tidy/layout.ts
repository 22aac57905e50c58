// Writes an outline as a policy: strictest effect first, a statement for each program, and braces where patterns are alike.
import { formatPolicySync } from "../../../grammar/format/format.js";
import { quote, SUBJECTS } from "../../../grammar/index.js";
import { EFFECTS } from "../../../runtime/core/index.js";
import { describeSelector } from "../../analysis/describe.js";
import { groupBy } from "../../collections.js";
import { listOf } from "../../text.js";
import { fold } from "../import/fold.js";
import { type Entry, type Group, isGroup, type Outline } from "./outline.js";

export function writeOutline(outline: Outline): string {
  return formatPolicySync(joinBlocks(outline, writeGroup));
}

/** Each entry on a line of its own, so that a finding's place names one entry. */
export function writeExpanded(outline: Outline): string {
  return joinBlocks(outline, ({ entries }) => entries.map(writeEntry).join("\n"));
}

export function writeEntry(entry: Entry): string {
  return `${entry.effect} ${describeSelector(entry)}${clauseOf(entry)}`;
}

function joinBlocks(outline: Outline, write: (group: Group) => string): string {
  const texts = outline.map((block) => {
    const text = (isGroup(block) ? block.heading + write(block) : block.text).trimEnd();
    return `${block.hasBlankLineAbove ? "\n" : ""}${text && `${text}\n`}`;
  });
  return texts.join("").trimStart();
}

/** A blank line would end the reach of a heading. */
function writeGroup({ heading, entries, written }: Group): string {
  const paragraphs = EFFECTS.map((effect) => writeEntries(entries.filter((it) => it.effect === effect)).join("\n"));
  return written ?? paragraphs.filter(Boolean).join(heading === "" ? "\n\n" : "\n");
}

/** Statements for entries of one effect. */
function writeEntries(entries: readonly Entry[]): string[] {
  const rank = ({ subject, that }: Entry) => 2 * SUBJECTS.indexOf(subject) + (that ? 1 : 0);
  const sorted = entries.toSorted((a, b) => rank(a) - rank(b) || compare(a.pattern ?? "", b.pattern ?? ""));
  return [...groupBy(sorted, (it) => `${headOf(it)}\n${clauseOf(it)}`).values()].flatMap((same) => {
    const [first] = same;
    if (!first) return [];
    const values = [...new Set(same.flatMap((it) => valueOf(it) ?? []))];
    const isCommand = first.subject === "bash" || first.subject === "powershell";
    const lists = (isCommand ? byProgram(values) : [values]).map((it) => fold(first.subject, it));
    const [start, end] = [`${first.effect} ${headOf(first)} `, clauseOf(first)];
    const all = same.some((it) => it.pattern === undefined) ? ["all"] : [];
    return [...all, ...lists.filter((it) => it.length > 0).map(listOf)].map((value) => start + value + end);
  });
}

/** The programs that have one rule each share a list, which comes last. */
function byProgram(patterns: readonly string[]): string[][] {
  const families = [...groupBy(patterns, (pattern) => pattern.split(" ")[0]).values()];
  return [...families.filter((it) => it.length > 1), families.filter((it) => it.length === 1).flat()];
}

const MCP_NAME = /^mcp__(.+?)(?:__(.+))?$/s;

function headOf({ subject, pattern = "" }: Entry): string {
  const [, server = "", tool] = (subject === "mcp" && MCP_NAME.exec(pattern)) || [];
  return tool === undefined ? subject : `mcp ${quote(server)}`;
}

function valueOf({ subject, pattern }: Entry): string | undefined {
  const [, server, tool] = (subject === "mcp" && MCP_NAME.exec(pattern ?? "")) || [];
  return tool ?? server ?? pattern;
}

function clauseOf({ that }: Entry): string {
  return that ? ` that ${listOf(that)}` : "";
}

/** The same in every locale. Scripts and other paths come after programs. */
function compare(a: string, b: string): number {
  const key = (text: string) => `${/^\w/.test(text) ? 0 : 1}${text.toLowerCase()}\0${text}`;
  return key(a) < key(b) ? -1 : key(a) > key(b) ? 1 : 0;
}
