/* Whether one exception or waiver takes out no more than another. */
import { type Exception, matchesGlob, readGlob, type Subject } from "../../../runtime/core/index.js";
import { analyzeIn } from "../commands/start.js";
import { describePattern } from "../describe.js";
import { exceptionBounds } from "../hook-claims.js";
import { Budget, excluding, findText } from "../languages/search.js";
import { type DirectoryLayout, layoutsFor } from "../layout.js";

/** For one pair. Past it the answer is "not shown". */
const STEPS = 20_000;

/** A relative pattern also holds in additional directories, so there has to be one to tell it from an anchored one. */
const LAYOUTS = layoutsFor(["/my-other-directory"]);

/** True only if it is shown that `outer` takes all that `inner` does out of a deny or ask rule. */
export function liesWithin(subject: Subject, inner: Exception, outer: Exception): boolean {
  if (!inner.pattern || !outer.pattern || [inner, outer].some((it) => it.with ?? it.size)) return false;
  if (subject === "bash")
    return commandLiesWithin(describePattern(inner.pattern), describePattern(outer.pattern), LAYOUTS[0]);
  const budget = new Budget(STEPS);
  const holdsIn = (layout: DirectoryLayout) => {
    const outside = exceptionBounds(subject, [outer], false, layout).least.map(excluding);
    const { most } = exceptionBounds(subject, [inner], false, layout);
    return most.every((it) => findText({ within: [it], outside }, budget) === undefined);
  };
  return budget.attempt(() => LAYOUTS.every(holdsIn), false);
}

/** The hook reads such an exception word by word, and only a last star that stands alone reaches further. */
function commandLiesWithin(inner: string, outer: string, layout: DirectoryLayout): boolean {
  const [ours, theirs] = [readWords(inner), readWords(outer)];
  if (!theirs.words.every((word, at) => wordLiesWithin(ours.words[at], word))) return false;
  if (ours.words.length === theirs.words.length) return theirs.isOpen || !ours.isOpen;
  // A later word may undo an option or a host that the exception spells.
  const head = ours.words.slice(0, theirs.words.length);
  const namesHost = () => analyzeIn(head.join(" "), layout).actions.some(({ kind }) => kind === "network");
  return theirs.isOpen && !head.some((word) => /^-|\*/.test(word)) && !namesHost();
}

function readWords(pattern: string): { words: string[]; isOpen: boolean } {
  const words = pattern.split(/\s+/);
  return words.at(-1) === "*" ? { words: words.slice(0, -1), isOpen: true } : { words, isOpen: false };
}

/** A star stands for no option and no `..`, and one in the host of a URL does not reach into its path. */
function wordLiesWithin(inner: string | undefined, outer: string): boolean {
  if (inner === undefined || inner === outer) return inner === outer;
  if ((outer.startsWith("*") && inner.startsWith("-")) || /(?:\.|%2e){2}/i.test(inner)) return false;
  const hostOf = (word: string) => /^[a-z*]+:\/\/([^/\\?#]*)/i.exec(word)?.[1];
  const host = hostOf(outer);
  return (
    matchesGlob(readGlob(outer), inner) && (host === undefined || matchesGlob(readGlob(host), hostOf(inner) ?? ""))
  );
}
