import { PrefixTree } from "../../../../runtime/targets/claude/rows/prefix-tree.js";
import type { PathPattern, Pattern } from "../../../../runtime/targets/claude/rules/pattern.js";
import { groupBy } from "../../../collections.js";
import type { Policy, PolicyRule } from "../../../policy/policy.js";
import { anchorOf, couldApprove, hostGlob, toolsOf } from "./overlap.js";
import { patternsOf } from "./rule-patterns.js";

/**
 * The rules that only the hook enforces, in the policy's order: those with no native form, and each allow rule that
 * could approve what one of them stops. Where hooks are off, such a call then prompts.
 */
export function findHookOnly({ rules, scope }: Policy, inexpressible: ReadonlySet<PolicyRule>): PolicyRule[] {
  const stopped = [...inexpressible].flatMap((rule) => (rule.effect === "allow" ? [] : patternsOf(rule, scope)));
  const allowed = stopped.length > 0 ? rules.filter((rule) => rule.effect === "allow" && !inexpressible.has(rule)) : [];
  const withheld = findUndermining(new Map(allowed.map((rule) => [rule, patternsOf(rule, scope)])), stopped);
  return rules.filter((rule) => inexpressible.has(rule) || withheld.has(rule));
}

/*
 * To compare every allow rule with every stopped pattern is quadratic. But two patterns can overlap only if the literal
 * start of one begins that of the other, so each side is indexed by its starts and the other looks it up.
 */

/** A rule that this many patterns resemble is left out without comparing. That is safe, since the hook still applies it. */
const MAX_COMPARISONS = 200;

const ANCHORS = ["/", "//", "~/"];

interface Candidate<Rule> {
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
  const overlaps = (candidate: Candidate<Rule>, pattern: Pattern) => {
    if (++candidate.comparisons > MAX_COMPARISONS || couldApprove(candidate.pattern, pattern))
      found.add(candidate.rule);
    return found.has(candidate.rule);
  };
  const candidates = [...allowed].flatMap(([rule, all]) => all.map((pattern) => ({ rule, pattern, comparisons: 0 })));
  const approving = groupByStart(candidates, ({ pattern }) => approvedStarts(pattern));
  const stopping = groupByStart(stopped, startsOf);
  const compare = (group: Set<Candidate<Rule>>, patterns: ReadonlySet<Pattern>) => {
    for (const candidate of group) {
      for (const pattern of patterns) if (overlaps(candidate, pattern) && group.delete(candidate)) break;
    }
  };
  const [approvingTree, stoppingTree] = [new PrefixTree(approving), new PrefixTree(stopping)];
  for (const [start, group] of approving)
    stoppingTree.walk(start, 0, (patterns) => compare(group, patterns), undefined);
  for (const [start, patterns] of stopping) {
    const visit = (group: Set<Candidate<Rule>>) => group !== approving.get(start) && compare(group, patterns);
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
