/* Intersection, difference and continuation. Their states are sets of states, so each family shares a table of them. */
import { ANYTHING } from "./build.js";
import { Language, mentionsOf, NO_OUTLINE, type Outline, stepAll } from "./language.js";

/** The texts that are in every one of `within` and in none of `outside`. */
export interface Product {
  readonly within: readonly Language[];
  readonly outside: readonly Language[];
}

export function acceptsEmpty({ within, outside }: Product): boolean {
  return within.every((it) => it.accepts) && !outside.some((it) => it.accepts);
}

export function firstOf({ within }: Product): string | undefined {
  return within.find((it) => it.first !== undefined)?.first;
}

/** `within` stays nondeterministic, one state of each; `outside` has to follow all of its states at once. */
export function successors(product: Product, character: string): Product[] {
  let tuples: Language[][] = [[]];
  for (const state of product.within) {
    const steps = state.step(character);
    const only = steps[0];
    if (only === undefined) return [];
    if (steps.length === 1) for (const tuple of tuples) tuple.push(only);
    else tuples = tuples.flatMap((tuple) => steps.map((next) => [...tuple, next]));
  }
  const outside = stepAll(product.outside, character);
  return outside.includes(ANYTHING) ? [] : tuples.map((within) => ({ within, outside }));
}

class Difference extends Language implements Product {
  override readonly first: string | undefined;
  readonly accepts: boolean;
  private mentioned: string | undefined = undefined;

  constructor(
    readonly within: readonly Language[],
    readonly outside: readonly Language[],
    private readonly family = new Map<string, Difference>(),
  ) {
    super();
    this.first = firstOf(this);
    this.accepts = acceptsEmpty(this);
  }

  get mentions(): string {
    return (this.mentioned ??= this.first ?? mentionsOf([...this.within, ...this.outside]));
  }

  override outline(): Outline {
    return this.within[0]?.outline() ?? NO_OUTLINE;
  }

  protected derive(character: string): readonly Language[] {
    return successors(this, character).map((it) => this.relative(it));
  }

  private relative({ within, outside }: Product): Difference {
    const key = `${keyOf(within)} ${keyOf(outside.toSorted((a, b) => a.id - b.id))}`;
    const known = this.family.get(key) ?? new Difference(within, outside, this.family);
    this.family.set(key, known);
    return known;
  }
}

export function keyOf(states: readonly Language[]): string {
  return states.reduce((key, state) => `${key},${state.id}`, "");
}

export function difference(within: readonly Language[], outside: readonly Language[] = []): Language {
  const [only] = within;
  return only && within.length === 1 && outside.length === 0 ? only : new Difference(within, outside);
}

class Continued extends Language {
  readonly accepts = false;

  constructor(
    private readonly head: Language,
    private readonly family: Map<Language, Language>,
  ) {
    super();
  }

  get mentions(): string {
    return this.head.mentions;
  }

  protected derive(character: string): readonly Language[] {
    return this.head.step(character).map((head) => continued(head, this.family));
  }
}

/** A member of `head`, and then any text. */
export function continued(head: Language, family = new Map<Language, Language>()): Language {
  if (head.accepts) return ANYTHING;
  const known = family.get(head) ?? new Continued(head, family);
  family.set(head, known);
  return known;
}
