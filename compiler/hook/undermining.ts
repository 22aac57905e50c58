/*
 * To compare every allow rule with every stopped pattern is quadratic. But two patterns can overlap only if the literal
 * start of one begins that of the other, so each side is filed by its starts and the other looks it up.
 */
import { PrefixTree } from "../../runtime/table/prefix-tree.js";
import { groupBy } from "../collections.js";
import type { PathPattern, Pattern } from "../native/pattern.js";
import { anchorOf, couldApprove, hostGlob, toolsOf } from "./withhold.js";

/** A rule that this many patterns resemble is withheld untried, which is safe: the hook gives its approvals. */
const MOST_COMPARISONS = 200;

const ANCHORS = ["/", "//", "~/"];

interface Suspect<Rule> {
  readonly rule: Rule;
  readonly pattern: Pattern;
  comparisons: number;
}

/** The allow rules that could approve what one of the patterns stops. It errs towards yes. */
export function findUndermining<Rule>(
  allowed: ReadonlyMap<Rule, readonly Pattern[]>,
  stopped: readonly Pattern[],
): Set<Rule> {
  const found = new Set<Rule>();
  const convicts = (suspect: Suspect<Rule>, pattern: Pattern) => {
    if (++suspect.comparisons > MOST_COMPARISONS || couldApprove(suspect.pattern, pattern)) found.add(suspect.rule);
    return found.has(suspect.rule);
  };
  const suspects = [...allowed].flatMap(([rule, all]) => all.map((pattern) => ({ rule, pattern, comparisons: 0 })));
  const approving = groupByStart(suspects, ({ pattern }) => approvedStarts(pattern));
  const stopping = groupByStart(stopped, startsOf);
  const compare = (group: Set<Suspect<Rule>>, patterns: ReadonlySet<Pattern>) => {
    for (const suspect of group) {
      for (const pattern of patterns) if (convicts(suspect, pattern) && group.delete(suspect)) break;
    }
  };
  const [approvingTree, stoppingTree] = [new PrefixTree(approving), new PrefixTree(stopping)];
  for (const [start, group] of approving)
    stoppingTree.walk(start, 0, (patterns) => compare(group, patterns), undefined);
  for (const [start, patterns] of stopping) {
    const visit = (group: Set<Suspect<Rule>>) => group !== approving.get(start) && compare(group, patterns);
    approvingTree.walk(start, 0, visit, undefined);
  }
  return found;
}

function groupByStart<T>(items: readonly T[], starts: (item: T) => readonly string[]): Map<string, Set<T>> {
  const pairs = items.flatMap((item) => starts(item).map((start) => ({ start, item })));
  const groups = [...groupBy(pairs, ({ start }) => start)];
  return new Map(groups.map(([start, group]) => [start, new Set(group.map(({ item }) => item))]));
}

/** A path under another anchor may be any path at all, and an Edit allow also approves reading. */
function approvedStarts(pattern: Pattern): string[] {
  if (pattern.kind !== "path") return startsOf(pattern);
  const elsewhere = ANCHORS.filter((anchor) => anchor !== anchorOf(pattern)).map((anchor) => `${anchor} `);
  const tools = new Set([...toolNames(pattern), ...toolNames({ ...pattern, access: "Read" })]);
  return [...tools].flatMap((tool) => [contentStart(pattern), ...elsewhere].map((start) => `${tool}(${start}`));
}

function startsOf(pattern: Pattern): string[] {
  return toolNames(pattern).map((tool) => (pattern.kind === "tool" ? tool : `${tool}(${contentStart(pattern)}`));
}

function toolNames(pattern: Pattern): string[] {
  return toolsOf(pattern).map(({ literals: [start = ""] }) => start);
}

function contentStart(pattern: Pattern): string {
  if (pattern.kind === "path") return `${anchorOf(pattern)} ${pathStart(pattern)}`;
  // Hosts differ at their ends.
  if (pattern.kind === "host") return (hostGlob(pattern).literals.at(-1) ?? "").split("").reverse().join("");
  // The space before an optional tail is optional too.
  return (pattern.glob.literals[0] ?? "").slice(0, pattern.glob.optionalTail ? -1 : undefined);
}

function pathStart({ segments }: PathPattern): string {
  const written = segments.map((segment) =>
    segment === "**" ? "*" : segment.map((token) => (token.kind === "text" ? token.text : "*")).join(""),
  );
  return `${written.join("/")}/`.split("*", 1)[0] ?? "";
}
