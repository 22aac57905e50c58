/*
 * Where a rule that only one side has can change a decision. If these regions are empty for every such rule, both
 * sides deny the same texts, ask about the same of the rest, and allow the same of what is then left.
 */
import type { Effect } from "../../../runtime/call.js";
import { isBroad } from "../../native/broad.js";
import { protectedPaths } from "../approvals/paths.js";
import { type Domain, isPathDomain, soleToolOf } from "../domain.js";
import { domainOfTool } from "../examples.js";
import { ANYTHING } from "../languages/build.js";
import { type Exclusion, excluding } from "../languages/search.js";
import { insideLanguage } from "../path-language.js";
import type { Claim, Rulebook } from "../rulebook.js";
import type { World } from "../world.js";

/** One side, in one of its worlds. */
export interface Seat {
  readonly book: Rulebook;
  readonly world: World;
}

export interface Match {
  readonly claim: Claim;
  /** The side that has the claim. */
  readonly own: Seat;
  readonly other: Seat;
  /** `auto` drops broad allow rules, so they cover nothing there. */
  readonly isAuto: boolean;
}

/** What to leave out of the claim, since no decision there can turn on it. */
export function exclusionsFor(match: Match): Exclusion[] {
  const { claim, own, other } = match;
  const { domain, rule } = claim;
  const both = (effect: Effect, within = domain) => [own, other].map((seat) => rulesOf(seat, effect, within, match));
  const same = rulesOf(other, rule.effect, domain, match);
  if (rule.effect === "deny") return [same];
  const settled = [same, ...both("deny")];
  if (rule.effect === "ask") return domain === "Edit" ? [...settled, ...both("deny", "Read")] : settled;
  // The shell's file commands pass an ask rule for a path, so that hides no allow rule.
  if (!isPathDomain(domain)) return [...settled, ...both("ask")];
  return [...settled, domain === "Read" ? excluding(insideLanguage(own.world)) : protectedPaths];
}

function rulesOf({ book, world }: Seat, effect: Effect, domain: Domain, { claim, isAuto }: Match): Exclusion {
  const admits = (it: Claim) => it.rule.effect === effect && (effect !== "allow" || grantsAsMuch(it, claim, isAuto));
  const tool = soleToolOf(domain);
  const whole = tool === undefined ? undefined : book.wholeTool(tool, admits);
  return whole ? () => ANYTHING : book.exclusion(domain, world, admits);
}

function grantsAsMuch({ pattern }: Claim, claim: Claim, isAuto: boolean): boolean {
  if (isAuto && isBroad(pattern) && !isBroad(claim.pattern)) return false;
  return !isStarredFileTool(pattern) || isStarredFileTool(claim.pattern);
}

/** `Read(*)` stops at the working directories, and `Read` does not. */
function isStarredFileTool(pattern: Claim["pattern"]): boolean {
  return (
    pattern.kind === "tool" && "starred" in pattern && isPathDomain(domainOfTool(pattern.glob.literals.join("*")) ?? "")
  );
}
