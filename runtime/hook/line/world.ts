import { hasHole, isNumeric, NUMBER, TEXT } from "./holes.js";

export interface Value {
  /** It may have holes. */
  readonly text: string;
  /** For a text with holes, what it is likely to be: `.env` for `$(echo .env)`. Only file rules use these. */
  readonly guesses?: readonly string[] | undefined;
}

/** One state that the shell may be in. Where a line branches, the reader follows several at once. */
export interface World {
  /** Absolute, or starting with a hole. */
  readonly cwd: string;
  /** The variables that the line has set, each as an array. `@` holds the positional parameters. */
  readonly variables: ReadonlyMap<string, readonly Value[]>;
}

/** The worlds in which a command succeeded, and those in which it failed. */
export interface Outcome {
  readonly ok: readonly World[];
  readonly failed: readonly World[];
}

export const UNKNOWN: Value = { text: TEXT };

const MOST_WORLDS = 16;

export function either(worlds: readonly World[]): Outcome {
  return { ok: worlds, failed: worlds };
}

export function after({ ok, failed }: Outcome): readonly World[] {
  return ok === failed ? ok : union(ok, failed);
}

export function withVariable(world: World, name: string, values: readonly Value[]): World {
  return { ...world, variables: new Map(world.variables).set(name, values) };
}

/** The distinct worlds. Too many become one that knows only what they share. */
export function union(...lists: readonly (readonly World[])[]): readonly World[] {
  const worlds = [...new Set(lists.flat())];
  if (worlds.length < 2) return worlds;
  const distinct = [...new Map(worlds.map((world) => [keyOf(world), world])).values()];
  return distinct.length > MOST_WORLDS ? [blend(distinct)] : distinct;
}

export function keyOf({ cwd, variables }: World): string {
  return JSON.stringify([cwd, ...[...variables].map(([name, values]) => [name, textOf(values)])]);
}

/** One world that stands for all of these. */
export function blend(worlds: readonly World[]): World {
  const names = new Set(worlds.flatMap(({ variables }) => [...variables.keys()]));
  const choices = (name: string) => worlds.map(({ variables }) => variables.get(name) ?? [UNKNOWN]);
  const [cwd = TEXT, ...otherDirectories] = new Set(worlds.map((world) => world.cwd));
  return {
    cwd: otherDirectories.length > 0 ? TEXT : cwd,
    variables: new Map([...names].map((name) => [name, blendValues(choices(name))])),
  };
}

function blendValues(choices: readonly (readonly Value[])[]): readonly Value[] {
  const [first = []] = choices;
  if (choices.every((values) => textOf(values) === textOf(first))) return first;
  const numeric = choices.every((values) => isNumeric(textOf(values)));
  return [numeric ? { text: NUMBER } : anyOf(choices.flat())];
}

/** A value that is one of these. */
export function anyOf(values: readonly Value[]): Value {
  return { text: TEXT, guesses: [...new Set(values.flatMap(likelyTexts))] };
}

export function likelyTexts({ text, guesses = [] }: Value): readonly string[] {
  return hasHole(text) ? guesses : [text];
}

function textOf(values: readonly Value[]): string {
  return values.map(({ text }) => text).join("\0");
}
