/*
 * Regular languages as lazy automata. A language is its own start state: reading a character leads to the languages of
 * what may follow (Antimirov's partial derivatives), and only the states that a search reaches are ever built.
 *
 * There is no fixed alphabet. Each state names the characters that it tells apart, and treats all others alike.
 */

/** Literal text that every member has. It lets an index pass over most languages unread. */
export interface Outline {
  readonly prefix: string;
  readonly suffix: string;
  readonly literals: readonly string[];
}

export const NO_OUTLINE: Outline = { prefix: "", suffix: "", literals: [] };

let made = 0;

export abstract class Language {
  readonly id = made++;
  /** The character that every member starts with, where that is plain to see. */
  readonly first: string | undefined = undefined;
  private steps: Map<string, readonly Language[]> | undefined = undefined;

  /** Whether the empty text is a member. */
  abstract get accepts(): boolean;
  /** The first characters that it tells apart from the rest. */
  abstract get mentions(): string;
  protected abstract derive(character: string): readonly Language[];

  outline(): Outline {
    return NO_OUTLINE;
  }

  /** Languages whose union is what may follow `character`. */
  step(character: string): readonly Language[] {
    let next = (this.steps ??= new Map()).get(character);
    if (!next) this.steps.set(character, (next = this.derive(character)));
    return next;
  }

  has(text: string): boolean {
    return remainder(this, text).some((state) => state.accepts);
  }
}

/** Languages whose union is what may follow `text`. */
export function remainder(language: Language, text: string): readonly Language[] {
  let states: readonly Language[] = [language];
  for (let at = 0; at < text.length && states.length > 0; at++) states = stepAll(states, text.charAt(at));
  return states;
}

export function stepAll(states: readonly Language[], character: string): readonly Language[] {
  if (states.length <= 1) return states[0]?.step(character) ?? states;
  const next = new Set<Language>();
  for (const state of states) for (const it of state.step(character)) next.add(it);
  return [...next];
}

export function mentionsOf(states: readonly Language[]): string {
  let all = "";
  for (const { mentions } of states) for (const it of mentions.split("")) if (!all.includes(it)) all += it;
  return all;
}

/** A text that all the languages hold, if the literals of the first, with or without a filler, happen to make one. */
export function guessMember(languages: readonly Language[]): string | undefined {
  const { literals = [] } = languages[0]?.outline() ?? {};
  const [joined, filled] = [literals.join(""), literals.join("x")];
  return [joined, `${joined}x`, filled, `${filled}x`].find((text) => languages.every((it) => it.has(text)));
}
