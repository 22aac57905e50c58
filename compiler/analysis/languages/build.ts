/* The pieces that patterns are made of. Each takes `next`, the language of what follows it. */
import { Language, mentionsOf, NO_OUTLINE, type Outline, stepAll } from "./language.js";

export interface CharacterSet {
  /** At least one character of each kind that `has` tells from the common run of characters. */
  readonly mentions: string;
  has(character: string): boolean;
}

export type Piece = (next: Language) => Language;

const NONE: readonly Language[] = [];

class Text extends Language {
  override readonly first: string;
  readonly accepts = false;
  readonly mentions: string;
  private rest: readonly Language[] | undefined = undefined;

  constructor(
    readonly literal: string,
    readonly next: Language,
  ) {
    super();
    this.first = this.mentions = literal.charAt(0);
  }

  /** With one way on, it needs no table of steps. */
  override step(character: string): readonly Language[] {
    return character === this.first ? (this.rest ??= this.derive()) : NONE;
  }

  protected derive(): readonly Language[] {
    return [this.literal.length > 1 ? new Text(this.literal.slice(1), this.next) : this.next];
  }

  override outline(): Outline {
    const { literal, next } = this;
    const { suffix, literals } = next.outline();
    return { prefix: literal, suffix: next === END ? literal : suffix, literals: [literal, ...literals] };
  }
}

class One extends Language {
  readonly accepts = false;
  readonly mentions: string;
  private readonly known: Outline;

  constructor(
    private readonly set: CharacterSet,
    private readonly next: Language,
  ) {
    super();
    this.mentions = set.mentions;
    this.known = afterGap(next);
  }

  protected derive(character: string): readonly Language[] {
    return this.set.has(character) ? [this.next] : NONE;
  }

  override outline(): Outline {
    return this.known;
  }
}

class Choice extends Language {
  private mentioned: string | undefined = undefined;

  /** `known` is the outline. It is handed in, since the options of a loop lead back to the loop. */
  constructor(
    readonly options: Language[],
    readonly accepts: boolean,
    private readonly known: Outline,
  ) {
    super();
  }

  get mentions(): string {
    return (this.mentioned ??= mentionsOf(this.options));
  }

  protected derive(character: string): readonly Language[] {
    return stepAll(this.options, character);
  }

  override outline(): Outline {
    return this.known;
  }
}

/** How many literals an outline keeps, so that a pattern of many stars is outlined in linear time. */
const MOST_LITERALS = 8;

function afterGap(next: Language): Outline {
  const { suffix, literals } = next.outline();
  return { prefix: "", suffix, literals: literals.slice(0, MOST_LITERALS) };
}

export function allBut(characters: string): CharacterSet {
  return { mentions: characters, has: (character) => !characters.includes(character) };
}

export function oneOf(characters: string): CharacterSet {
  return { mentions: characters, has: (character) => characters.includes(character) };
}

export const ANY = allBut("");
/** Only the empty text. */
export const END: Language = new Choice([], true, NO_OUTLINE);
export const ANYTHING: Language = star(ANY, END);

export function text(literal: string, next: Language = END): Language {
  if (literal === "") return next;
  return next instanceof Text ? new Text(literal + next.literal, next.next) : new Text(literal, next);
}

export function one(set: CharacterSet, next: Language): Language {
  return new One(set, next);
}

export function choice(...options: Language[]): Language {
  const accepts = options.some((option) => option.accepts);
  return new Choice(options, accepts, NO_OUTLINE);
}

/** Any number of `piece`, which must not match the empty text. */
export function repeat(piece: Piece, next: Language): Language {
  const loop = new Choice([next], next.accepts, afterGap(next));
  loop.options.push(piece(loop));
  return loop;
}

export function star(set: CharacterSet, next: Language): Language {
  return repeat((loop) => one(set, loop), next);
}

export function plus(set: CharacterSet, next: Language): Language {
  return one(set, star(set, next));
}

export function anyText(next: Language): Language {
  return next === END || next === ANYTHING ? ANYTHING : star(ANY, next);
}

/** Literals with `gap` between each pair. */
export function glob(literals: readonly string[], next: Language = END, gap: Piece = anyText): Language {
  const pieces = literals.filter((literal, at) => literal !== "" || at === 0 || at === literals.length - 1);
  return pieces.reduceRight((rest, literal, at) => text(literal, at === pieces.length - 1 ? rest : gap(rest)), next);
}
