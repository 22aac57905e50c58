/* A Bash rule whose texts are all decided alike may still count, since the hook reads other spellings by it too. */
import { readCommandPattern } from "../../../runtime/targets/claude/rules/rule.js";
import { exceptionsOf } from "../describe.js";
import { languagesOf, universeOf } from "../domain.js";
import { surelyHolds } from "../clauses.js";
import { areApart, commandText, isNarrowing, reachOf, respellings, sampleOf } from "../commands/reach.js";
import { type Budget, findText } from "../languages/search.js";
import type { Claim } from "../rulebook.js";
import { exclusionsFor, type Match } from "./regions.js";

export interface HookReading {
  /** Commands on which the rule may make a difference. */
  readonly commands: readonly string[];
  /** Whether other rules do all that it does, however the hook reads it. */
  readonly isCovered: boolean;
}

/** Undefined unless it is a Bash rule and both sides enforce the hook. Call it inside `budget.attempt`. */
export function readAsHook(match: Match, budget: Budget): HookReading | undefined {
  const { claim, own, other } = match;
  const pattern = commandText(claim.pattern);
  if (pattern === undefined || [own, other].some(({ book }) => !book.isHooked)) return undefined;
  const isCovered = isCoveredAsRead(match, pattern, budget);
  // An exception may name the rule's command by an alias, as `npm i` does `npm install`.
  const exceptions = [claim, ...other.book.claims]
    .flatMap(exceptionsOf)
    .filter((it) => it.split(" ")[0] === pattern.split(" ")[0]);
  const spellings = isCovered ? [sampleOf(pattern)] : respellings(sampleOf(pattern));
  return { isCovered, commands: [...new Set([...spellings, ...exceptions.map(sampleOf)])] };
}

function isCoveredAsRead(match: Match, pattern: string, budget: Budget): boolean {
  const { claim, own, other } = match;
  const { effect } = claim.rule;
  const isHarmless = (exception: string) =>
    areApart(exception, pattern) || exceptionsOf(claim).some((it) => isNarrowing(exception, it));
  // What the specs say of the rule's own texts need not be true of its other spellings.
  const isWhole = (it: Claim) => surelyHolds(it, { claim }) && exceptionsOf(it).every(isHarmless);
  // An allow rule approves only its own texts, so only the exceptions of the rules that cover it are in question.
  if (effect === "allow") return isEmpty(claim.most(own.layout), (it) => it.rule.effect !== "allow" || isWhole(it));

  const words = pattern.split(" ");
  const isWider = (it: Claim) =>
    (it.rule.effect === effect || it.rule.effect === "deny") &&
    (commandText(it.pattern) === "*" || isNarrowing(pattern, commandText(it.pattern) ?? "")) &&
    (it.clauses?.with ?? []).every(
      (list) =>
        list.some((word) => words.includes(word)) ||
        claim.clauses?.with.some((own) => own.every((word) => list.includes(word))),
    ) &&
    isWhole(it);
  if (other.book.claims.some(isWider)) return true;
  const reach = languagesOf(readCommandPattern("Bash", reachOf(pattern)), effect, own.layout);
  return isEmpty(reach, isWhole);

  function isEmpty(languages: ReturnType<Claim["languages"]>, counts: (claim: Claim) => boolean): boolean {
    const outside = exclusionsFor(match, counts);
    return languages.every((it) => findText({ within: [it, universeOf("Bash")], outside }, budget) === undefined);
  }
}
