/*
 * Where a rule that only one side has can change a decision. If these regions are empty for every such rule, both
 * sides deny the same texts, ask about the same of the rest, and allow the same of what is then left.
 */
import type { Effect } from "../../../runtime/core/index.js";
import { isBroad } from "../../../runtime/targets/claude/rules/rule.js";
import { protectedPaths } from "../approvals/paths.js";
import type { Known } from "../clauses.js";
import { type Domain, isPathDomain, soleToolOf } from "../domain.js";
import { domainOfTool } from "../examples.js";
import { ANYTHING } from "../languages/build.js";
import { excluding, type Exclusion } from "../languages/search.js";
import type { DirectoryLayout } from "../layout.js";
import { insideLanguage } from "../path-language.js";
import type { Claim, Rulebook } from "../rulebook.js";

/** One side, in one of its layouts. */
export interface Seat {
  readonly book: Rulebook;
  readonly layout: DirectoryLayout;
}

export interface Match {
  readonly claim: Claim;
  /** The side that has the claim. */
  readonly own: Seat;
  readonly other: Seat;
  /** `auto` drops broad allow rules, so they cover nothing there. */
  readonly isAuto: boolean;
  /** What is known of the calls that the claim holds for. */
  readonly known: Known;
}

/** What to leave out of the claim, since no decision there can turn on it. It goes by the rules that `counts` passes. */
export function exclusionsFor(match: Match, counts: (claim: Claim) => boolean = () => true): Exclusion[] {
  const { claim, own, other } = match;
  const { domain, rule } = claim;
  const both = (effect: Effect, within = domain) =>
    [own, other].map((seat) => rulesOf(seat, effect, within, match, counts));
  const same = rulesOf(other, rule.effect, domain, match, counts);
  if (rule.effect === "deny") return [same];
  const settled = [same, ...both("deny")];
  if (rule.effect === "ask") return domain === "Edit" ? [...settled, ...both("deny", "Read")] : settled;
  // The shell's file commands pass an ask rule for a path, so that hides no allow rule.
  if (!isPathDomain(domain)) return [...settled, ...both("ask")];
  return [...settled, domain === "Read" ? excluding(insideLanguage(own.layout)) : protectedPaths];
}

function rulesOf(
  { book, layout }: Seat,
  effect: Effect,
  domain: Domain,
  { claim, isAuto, known }: Match,
  counts: (claim: Claim) => boolean,
): Exclusion {
  const admits = (it: Claim) =>
    it.rule.effect === effect && counts(it) && (effect !== "allow" || grantsAsMuch(it, claim, isAuto));
  const tool = soleToolOf(domain);
  const whole = tool === undefined ? undefined : book.wholeTool(tool, admits, known);
  return whole ? () => ANYTHING : book.exclusion(domain, layout, admits, known);
}

function grantsAsMuch({ pattern, clauses }: Claim, claim: Claim, isAuto: boolean): boolean {
  // Only `that edits` approves a redirect, and only a rule with `that` the files that a command finds by itself.
  if (claim.clauses?.that && !clauses?.that && pattern.kind !== "tool") return false;
  if (isAuto && isBroad(pattern) && !isBroad(claim.pattern)) return false;
  return !isStarredFileTool(pattern) || isStarredFileTool(claim.pattern);
}

/** `Read(*)` stops at the working directories, and `Read` does not. */
function isStarredFileTool(pattern: Claim["pattern"]): boolean {
  return (
    pattern.kind === "tool" && "starred" in pattern && isPathDomain(domainOfTool(pattern.glob.literals.join("*")) ?? "")
  );
}
