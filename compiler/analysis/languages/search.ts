/*
 * Finds a text in some languages and outside others, or shows that there is none.
 *
 * Two things keep the product of the automata small. A policy may exclude thousands of patterns, of which few matter,
 * so the search starts with none: each text that it finds is looked up, and a pattern that holds it joins the next
 * round. And within a round, a state is dropped if an earlier one differs only in excluding less (an antichain), so
 * progress through excluded patterns is not tracked in every combination.
 */
import { acceptsEmpty, firstOf, keyOf, type Product, successors } from "./combine.js";
import { type Language, mentionsOf } from "./language.js";

/** Gives an excluded language that holds the text, if there is one. */
export type Exclusion = (text: string) => Language | undefined;

export interface Region {
  readonly within: readonly Language[];
  readonly outside: readonly Exclusion[];
}

export function excluding(language: Language): Exclusion {
  return (text) => (language.has(text) ? language : undefined);
}

export function narrow(region: Region, { within = [], outside = [] }: Partial<Region>): Region {
  return { within: [...region.within, ...within], outside: [...region.outside, ...outside] };
}

export function isIn({ within, outside }: Region, text: string): boolean {
  return within.every((language) => language.has(text)) && !outside.some((exclusion) => exclusion(text));
}

class OutOfBudget extends Error {}

/** Counts steps, not time, so that a result does not depend on the machine. */
export class Budget {
  constructor(private left: number) {}

  spend(steps: number): void {
    if ((this.left -= steps) < 0) throw new OutOfBudget();
  }

  /** The result of `work`, or `otherwise` if the budget runs out first. */
  attempt<Result>(work: () => Result, otherwise: Result): Result {
    try {
      return work();
    } catch (cause) {
      if (cause instanceof OutOfBudget) return otherwise;
      throw cause;
    }
  }
}

/** A shortest text in the region. Call it inside `budget.attempt`. */
export function findText({ within, outside }: Region, budget: Budget): string | undefined {
  const excluded: Language[] = [];
  for (;;) {
    const found = shortest({ within, outside: excluded }, budget);
    if (found === undefined) return undefined;
    const count = excluded.length;
    for (const exclusion of outside) {
      const language = exclusion(found);
      if (language) excluded.push(language);
    }
    if (excluded.length === count) return found;
  }
}

function shortest(start: Product, budget: Budget): string | undefined {
  const reached = new Map<string, (readonly Language[])[]>();
  const queue = [{ state: start, path: "" }];
  for (const { state, path } of queue) {
    if (acceptsEmpty(state)) return path;
    for (const character of firstOf(state) ?? charactersFor(mentionsOf([...state.within, ...state.outside]))) {
      budget.spend(1 + state.outside.length);
      for (const next of successors(state, character)) {
        if (isNew(next, reached, budget)) queue.push({ state: next, path: path + character });
      }
    }
  }
  return undefined;
}

function isNew({ within, outside }: Product, reached: Map<string, (readonly Language[])[]>, budget: Budget) {
  const key = keyOf(within);
  const earlier = reached.get(key) ?? [];
  budget.spend(1 + earlier.length);
  if (earlier.some((fewer) => fewer.every((state) => outside.includes(state)))) return false;
  earlier.push(outside);
  reached.set(key, earlier);
  return true;
}

const FILLERS = "xyzabcdefghijklmnopqrstuvw0123456789".split("");
const PRIVATE_USE = 0xe000;

/** One character for all that the state does not mention, first so that examples read well, and then the others. */
function charactersFor(mentions: string): string[] {
  const readable = FILLERS.find((filler) => !mentions.includes(filler));
  if (readable) return [readable, ...mentions.split("")];
  let code = PRIVATE_USE;
  while (mentions.includes(String.fromCharCode(code))) code++;
  return [...new Set([...FILLERS, ...mentions.split("")]), String.fromCharCode(code)];
}
