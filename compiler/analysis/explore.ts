/* Generates candidates from the automata, and confirms each with the engine. */
import { WHOLE_TOOLS } from "../../runtime/targets/claude/rows/format.js";
import { type Domain, isPathDomain, isShellDomain } from "./domain.js";
import { choice, glob, text } from "./languages/build.js";
import { type Budget, excluding, findText, isIn, narrow, type Region } from "./languages/search.js";

export type Exploration<Found> =
  | { readonly kind: "empty" }
  | { readonly kind: "confirmed"; readonly found: Found }
  /** `all` is present if the region is finite, and each of these, its texts, was refused. */
  | { readonly kind: "refused"; readonly text: string; readonly all?: readonly string[] };

export interface SearchOptions<Found> {
  readonly domain: Domain;
  readonly region: Region;
  readonly budget: Budget;
  /** The pattern that is asked about ends in `/**`, so a file inside makes a better example than the directory. */
  readonly isDirectory?: boolean;
  /** Each text is costly to confirm, so only the first of each shape is tried. */
  readonly isBrief?: boolean;
  /** Likely texts near the shortest one. Those that lie in the region are tried next. */
  readonly guess?: ((shortest: string) => readonly string[]) | undefined;
  confirm(text: string, isGuess: boolean): Found | undefined;
}

/** How many texts of one shape are put to the runtime. */
const TRIES = 2;
const LAST_TRIES = 8;
const MOST_GUESSES = 150;

/** Globs for the texts to try, best first. The shortest text is often no real call: `timeout ls`, or a host `x`. */
function shapesFor(domain: Domain, isDirectory: boolean): string[] {
  if (isShellDomain(domain)) return ["*", "* x", "* x x", "* 1 *", "* -n x", "*=x *", "echo *", "*/x"];
  if (isPathDomain(domain)) return isDirectory ? ["*/x", "*/x.txt"] : ["*", "*/x", "*.txt"];
  if (domain === WHOLE_TOOLS) return ["mcp__*__*x", "*x"];
  return domain === "WebFetch" ? ["*example.com", "*x.*", "*.com"] : [];
}

/** Call it inside `budget.attempt`. */
export function explore<Found>(it: SearchOptions<Found>): Exploration<Found> {
  const shortest = findText(it.region, it.budget);
  if (shortest === undefined) return { kind: "empty" };
  for (const [at, candidate] of firstCandidates(it, shortest)) {
    const found = it.confirm(candidate, at > 0);
    if (found !== undefined) return { kind: "confirmed", found };
  }
  const refused: string[] = [];
  const next = (shape: string) => {
    if (refused.length === 0 && shape === "*") return shortest;
    const outside = [excluding(choice(...refused.map((known) => text(known))))];
    return findText(narrow(it.region, { within: [glob(shape.split("*"))], outside }), it.budget);
  };
  const shapes = shapesFor(it.domain, it.isDirectory ?? false).flatMap((shape) =>
    Array<string>(it.isBrief ? 1 : TRIES).fill(shape),
  );
  for (const shape of [...shapes, ...Array<string>(it.isBrief ? 1 : LAST_TRIES).fill("*")]) {
    const candidate = next(shape);
    if (candidate === undefined && shape === "*") return { kind: "refused", text: shortest, all: refused };
    if (candidate === undefined) continue;
    const found = it.confirm(candidate, false);
    if (found !== undefined) return { kind: "confirmed", found };
    refused.push(candidate);
  }
  return { kind: "refused", text: shortest };
}

/** The guesses are made only once the shortest text has been refused. */
function* firstCandidates<Found>(
  { guess, region }: SearchOptions<Found>,
  shortest: string,
): Generator<[number, string]> {
  if (!guess) return;
  yield [0, shortest];
  let count = 0;
  for (const candidate of guess(shortest))
    if (count < MOST_GUESSES && isIn(region, candidate)) yield [++count, candidate];
}
