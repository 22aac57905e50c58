// The builtins that set variables.
import { isSafeToExport } from "../knowledge/variables.js";
import { readReevaluated } from "./evaluation.js";
import type { Field } from "./field.js";
import { isUnknown, TEXT, WORDS } from "./holes.js";
import { obstacle, type Place } from "./reading.js";
import { assign, ATTRIBUTES, exportVariable, forgetVariables } from "./variables.js";
import { UNKNOWN, type Value, withVariable, type World } from "./world.js";

export function splitAssignment({ text }: Field): [name: string, value: string | undefined] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text, undefined] : [text.slice(0, equals), text.slice(equals + 1)];
}

export function read(args: readonly Field[], world: World, place: Place): World {
  const options = args.filter(isOption).map(({ text }) => text);
  if (options.some((option) => option !== "-r")) obstacle(place, "this use of `read`");
  const names = args.filter((arg, at) => !isOption(arg) && !/^-\w*[dinNptu]$/.test(args[at - 1]?.text ?? ""));
  return setAll(names.length > 0 ? names : [{ text: "REPLY" }], fromInput(place), world, place);
}

export function mapfile(args: readonly Field[], world: World, place: Place): World {
  const callback = args.find((_, at) => args[at - 1]?.text === "-C");
  if (callback) place.reader.code(`${callback.text} "$@"`, world, place);
  return setAll(args.filter((arg) => !isOption(arg)).slice(-1), fromInput(place), world, place);
}

export function getopts(args: readonly Field[], world: World, place: Place): World {
  return setAll(args.slice(1, 2), UNKNOWN, world, place);
}

export function unset(args: readonly Field[], world: World, place: Place): World {
  const names = args.filter((arg) => !isOption(arg));
  return setAll(names, names.some(({ text }) => text === "IFS") ? UNKNOWN : { text: "" }, world, place);
}

export function printf([first, ...values]: readonly Field[], world: World, place: Place): World {
  const [second] = values;
  // `%n` sets a variable, and zsh evaluates what `%d` is given.
  const format = (first?.text ?? "").replaceAll(/%[-\d.]*[sbq%]/g, "");
  if (isUnknown(format) || (format.includes("%") && values.some(({ text }) => isUnknown(text))))
    obstacle(place, "`printf` with a format that may evaluate what is not known");
  if (!first || !(first.text.startsWith("-") || isUnknown(first.text.charAt(0)))) return world;
  obstacle(place, "`printf` with an option, or what may be one");
  if (!first.text.startsWith("-v")) return world;
  return setAll([first.text === "-v" ? (second ?? UNKNOWN) : { text: first.text.slice(2) }], UNKNOWN, world, place);
}

export function exportAll(args: readonly Field[], world: World, place: Place): World {
  const names = args.map((arg) => splitAssignment(arg)[0]);
  if (names.length === 0 || !names.every(isSafeToExport)) obstacle(place, "this use of `export`");
  return names.reduce((next, name) => exportVariable(name, next), declare(args, world, place));
}

/** Arguments that are written as assignments have been made by now, and arrive as bare names. */
export function declare(args: readonly Field[], world: World, place: Place): World {
  return args.reduce((next, arg) => {
    if (isOption(arg)) return /[Acilnu]/.test(arg.text) ? withVariable(next, ATTRIBUTES, []) : next;
    const [name, text] = splitAssignment(arg);
    if (text?.startsWith("(") || next.variables.has(ATTRIBUTES) || args.some(isOption)) {
      readReevaluated(arg.text, "this declaration", next, place);
    }
    return text === undefined && !isUnknown(name)
      ? next
      : setAll([{ text: name }], { text: text ?? WORDS }, next, place);
  }, world);
}

function isOption({ text }: Field): boolean {
  return text.startsWith("-");
}

function fromInput({ stdin }: Place): Value {
  return { text: TEXT, guesses: stdin?.guesses ?? stdin?.text?.split(/\s+/) };
}

function setAll(names: readonly Field[], value: Value, world: World, place: Place): World {
  return names.reduce((next, { text }) => {
    if (/^[a-z_]\w*$/i.test(text)) return assign(text, [value], next, place);
    readReevaluated(text, "a variable whose name is computed", next, place);
    return forgetVariables(next);
  }, world);
}
