import type { ArithmeticFor, CompoundList, For, Select, While } from "unbash";
import { readArithmetic } from "./evaluation.js";
import { expandWord } from "./expand.js";
import type { Field } from "./field.js";
import { WORDS } from "./holes.js";
import { obstacle, type Place } from "./reading.js";
import { assign, lookUp } from "./variables.js";
import { after, anyOf, blend, keyOf, type Outcome, union, type World } from "./world.js";

type ListReader = (list: CompoundList, worlds: readonly World[], place: Place) => Outcome;
type Round = (worlds: readonly World[], place: Place) => readonly World[];

/** A longer list is read as one unknown value. */
const MOST_ROUNDS = 1000;

/** The worlds after a loop. */
export function readLoop(
  loop: For | Select | While | ArithmeticFor,
  world: World,
  place: Place,
  readList: ListReader,
): readonly World[] {
  const body: Round = (worlds, inner) => after(readList(loop.body, worlds, inner));
  if (loop.type === "While") {
    return repeat(world, place, (worlds, inner) => {
      const tested = after(readList(loop.clause, worlds, inner));
      return union(tested, body(tested, inner));
    });
  }
  if (loop.type !== "ArithmeticFor") return readFor(loop, world, place, body);
  const header = place.source
    .slice(place.source.indexOf("((", loop.pos), loop.body.pos)
    .replace(/\)\)[\s;]*(?:do|\{)\s*$/, "");
  return repeat(world, place, (worlds, inner) =>
    body(
      worlds.map((next) => readArithmetic(header, next, inner)),
      inner,
    ),
  );
}

function readFor(loop: For | Select, world: World, place: Place, body: Round): readonly World[] {
  const values: readonly Field[] =
    loop.wordlist?.flatMap((word) => expandWord(word, world, place)) ?? lookUp("@", world, place);
  const roundWith =
    ({ text, guesses }: Field): Round =>
    (worlds, inner) =>
      body(union(worlds.map((next) => assign(loop.name.value, [{ text, guesses }], next, inner))), inner);
  if (loop.type === "Select") obstacle(place, "`select`");
  if (loop.type === "Select" || values.length === 0 || values.length > MOST_ROUNDS) {
    return repeat(world, place, roundWith(anyOf(values)));
  }
  const jumps: World[] = [];
  let worlds: readonly World[] = [world];
  for (const value of values) {
    const round: Round = value.text.includes(WORDS)
      ? (current, inner) => repeat(blend(current), inner, roundWith(anyOf([value])))
      : roundWith(value);
    const before = jumps.length;
    worlds = union(round(worlds, { ...place, jumps }), jumps.slice(before));
    if (worlds.length === 0) worlds = [world];
  }
  place.jumps.push(...union(jumps));
  return union(worlds, jumps);
}

/** Runs a round any number of times: what it changes becomes unknown, until one more round changes nothing. */
function repeat(start: World, place: Place, round: Round): readonly World[] {
  for (let world = start; ;) {
    const jumps: World[] = [];
    const next = blend([world, ...round([world], { ...place, jumps }), ...jumps]);
    place.jumps.push(...union(jumps));
    if (keyOf(next) === keyOf(world)) return [next];
    world = next;
  }
}
