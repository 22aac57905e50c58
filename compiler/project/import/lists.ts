import type { Node } from "jsonc-parser";
import { quote } from "../../../grammar/index.js";
import type { Effect } from "../../../runtime/core/index.js";
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { whyDead } from "../../checks/no-effect.js";
import { topDirectory } from "../../checks/tables/directories.js";
import { groupBy } from "../../collections.js";
import { isNegation } from "../../targets/claude/lower/order.js";
import type { Place } from "../../targets/claude/meaning.js";
import { commentLines, isComment, leftOut, noEffect, withoutMarker, withRemark } from "./comments.js";
import { NO_SUCH_CALL, refusals } from "./dead.js";
import { writeExceptions } from "./exceptions.js";
import { type Importing, type Paragraph, writtenText } from "./importing.js";
import { problems } from "./problems.js";
import { deadGuardsIn, tryOut } from "./round-trip.js";
import { spell, type Spelling } from "./spelling.js";
import { writeStatements } from "./statements.js";

/** The rules from one comment to the next, which keep their place under it. */
interface Section {
  readonly heading: string[];
  readonly spellings: Spelling[];
  /** Finished statements and comments. */
  readonly lines: string[];
  readonly dead: DeadRule[];
  isOpen: boolean;
}

interface Entry {
  readonly node: Node;
  readonly beside: readonly string[];
  readonly spelling?: Spelling;
  /** Why `build` would refuse it. */
  readonly refusal?: string;
}

interface DeadRule extends Required<Omit<Entry, "refusal">> {
  readonly cause: string;
}

/** A lone string in place of a list voids the file, but it is plain what was meant. */
export function entriesOf(list: Node | undefined): Node[] {
  return list?.type === "array" ? (list.children ?? []) : list ? [list] : [];
}

export function writeList(effect: Effect, entries: readonly Node[], importing: Importing): Paragraph[] {
  const place = { effect, scope: importing.scope };
  const { taken, statements } = writeExceptions(entries.map(textOf), place);
  const [firstTaken] = taken;
  const spellings = spell(
    entries.map(textOf).filter((native) => !isNegation(native)),
    place,
  );
  const refused = refusals([...spellings.values()], place, importing);
  // Rules with exceptions stand together, so one that is dead takes the others under the mark.
  const isMarked = statements.length > 0 && deadGuardsIn(statements, importing).length > 0;
  const marked = isMarked ? [[...noEffect(`for some of these, ${NO_SUCH_CALL}`), ...statements]] : [];
  const sections: Section[] = [];
  for (const [at, node] of entries.entries()) {
    const { above = [], beside = [] } = importing.notes.get(node) ?? {};
    const isProse = node.type === "string" && isComment(textOf(node));
    const section = sectionUnder(isProse ? [...above, withoutMarker(textOf(node)), ...beside] : above, sections);
    if (isProse) continue;
    section.isOpen = false;
    const spelling = spellings.get(textOf(node));
    if (taken.has(at))
      section.lines.push(...commentLines(beside), ...(at === firstTaken && !isMarked ? statements : []));
    else addRule({ node, beside, spelling, refusal: spelling && refused.get(spelling) }, section, place, importing);
  }
  reportDead(sections, effect, importing);
  reportSingleSlashes(entries, importing);
  return [...sections.flatMap((section) => writeSection(section, effect)), ...marked];
}

function textOf({ value }: Node): string {
  return typeof value === "string" ? value : "";
}

function sectionUnder(comments: readonly string[], sections: Section[]): Section {
  const last = sections.at(-1);
  const section: Section =
    last && (last.isOpen || comments.length === 0)
      ? last
      : { heading: [], spellings: [], lines: [], dead: [], isOpen: true };
  if (section !== last) sections.push(section);
  for (const line of comments) if (line !== "" || section.heading.length > 0) section.heading.push(line);
  return section;
}

function addRule(
  { node, beside, spelling, refusal }: Entry,
  section: Section,
  place: Place,
  importing: Importing,
): void {
  if (!spelling) {
    section.lines.push(
      ...commentLines(beside),
      ...leftOut(reportLoss(node, place, importing), writtenText(node, importing)),
    );
    return;
  }
  const cause = whyDead(textOf(node), place) ?? refusal;
  if (cause) section.dead.push({ node, cause, spelling, beside });
  else if (beside.length === 0) section.spellings.push(spelling);
  else section.lines.push(withRemark(writeStatements(place.effect, [spelling]).join(""), beside));
}

/** Says why no statement can hold an entry. */
function reportLoss(node: Node, { effect, scope }: Place, { report }: Importing): string {
  const native = textOf(node);
  // The reader of settings has reported this one.
  if (!splitRule(native)) return "Claude Code skips it as malformed";
  const isIdle = isNegation(native);
  const cause = isIdle
    ? "it follows no rule that it could cancel"
    : (tryOut(`${effect} native ${quote(native)}`, scope).failure?.message ?? "it has no exact spelling");
  report(problems.ruleLeftOut(cause, !isIdle && effect !== "allow"), node);
  return cause;
}

function reportDead(sections: readonly Section[], effect: Effect, { report }: Importing): void {
  const all = sections.flatMap(({ dead }) => dead);
  for (const [cause, [first, ...others]] of groupBy(all, (it) => it.cause)) {
    if (first) report(problems.deadRule(effect, others.length, cause), first.node);
  }
}

function reportSingleSlashes(entries: readonly Node[], { report }: Importing): void {
  const topOf = (node: Node) => topDirectory(/^(?:Read|Edit)\((\/.*)\)$/s.exec(textOf(node))?.[1] ?? "");
  const [first, ...others] = entries.filter(topOf);
  if (first) report(problems.notAbsolute(topOf(first) ?? "", others.length), first);
}

function writeSection({ heading, spellings, lines, dead }: Section, effect: Effect): Paragraph[] {
  return [[...commentLines(heading), ...writeStatements(effect, spellings), ...lines], ...writeDead(dead, effect)];
}

function writeDead(dead: readonly DeadRule[], effect: Effect): Paragraph[] {
  return [...groupBy(dead, (it) => it.cause)].map(([cause, rules]) => [
    ...commentLines(rules.flatMap(({ beside }) => beside)),
    ...noEffect(cause),
    ...writeStatements(
      effect,
      rules.map(({ spelling }) => spelling),
    ),
  ]);
}
