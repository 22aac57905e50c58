import { isNumeric, NUMBER } from "./holes.js";
import { obstacle, type Place } from "./reading.js";
import { assign, lookUp } from "./variables.js";
import { UNKNOWN, type World } from "./world.js";

const PLAIN_ARITHMETIC = /^(?:[\w\s+*/%()<>=!&|^~?:,;-]|\$(?=[a-z_?#]))*$/i;

/**
 * Bash evaluates some text a second time: arithmetic, subscripts, `${!x}`, `${x@P}`. A substitution in that text, or in
 * a variable that it names, then runs though it was quoted. This reads all such text as the body of a here-document.
 */
export function readReevaluated(text: string, construct: string, world: World, place: Place): void {
  obstacle(place, construct);
  const values = [...world.variables.values()].flat().map((value) => value.text);
  const bare = { ...world, variables: new Map() };
  for (const [at, code] of [text, ...values].entries()) {
    if (/\$\(|`/.test(code)) place.reader.code(`: <<\x01\n${code}\n\x01`, at === 0 ? world : bare, place);
  }
}

/** Reads an arithmetic expression, and returns the world with the variables that it sets. */
export function readArithmetic(text: string, world: World, place: Place): World {
  const names = [...text.matchAll(/(?<!\w)([a-z_]\w*)(\s*=(?!=))?/gi)];
  const first = /^[\s(]*([a-z_]\w*)\s*=\s*(?:0|[1-9]\d*)\s*(?:[;,)]|$)/i.exec(text)?.[1];
  const isKnown = (name: string) => name === first || isNumeric(lookUp(name, world, place)[0]?.text ?? "");
  if (!PLAIN_ARITHMETIC.test(text) || !names.every(([, name = "", set]) => set !== undefined || isKnown(name))) {
    readReevaluated(text, "arithmetic on what may not be a number", world, place);
  }
  if (!setsVariables(text)) return world;
  // An assignment that is skipped, or that fails, leaves the old text.
  const valueOf = (name: string) => (!world.variables.has(name) || isKnown(name) ? { text: NUMBER } : UNKNOWN);
  return names.reduce((next, [, name = ""]) => assign(name, [valueOf(name)], next, place), world);
}

export function setsVariables(arithmetic: string): boolean {
  return /\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)/.test(arithmetic);
}
