// The builtins that set variables.
import { isUnknown, NAME, TEXT, WORDS } from "../../core/index.js";
import type { Field } from "../context/fields.js";
import { cannotApprove, type Frame } from "../context/frame.js";
import {
  assign,
  ATTRIBUTES,
  changesCommands,
  exportVariable,
  forgetVariables,
  type ShellState,
  UNKNOWN,
  type Value,
  withVariable,
} from "../context/state.js";
import { readReevaluated } from "./evaluation.js";

export function splitAssignment({ text }: Field): [name: string, value: string | undefined] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text, undefined] : [text.slice(0, equals), text.slice(equals + 1)];
}

export function readInto(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  const options = args.filter(isOption).map(({ text }) => text);
  if (options.some((option) => option !== "-r")) cannotApprove(frame, "this use of `read`");
  const names = args.filter((arg, at) => !isOption(arg) && !/^-\w*[dinNptu]$/.test(args[at - 1]?.text ?? ""));
  return setAll(
    names.length > 0 ? names : [{ text: "REPLY" }],
    names.length > 1 ? { ...fromInput(frame), text: TEXT, found: undefined } : fromInput(frame),
    state,
    frame,
  );
}

export function mapfile(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  const callback = args.find((_, at) => args[at - 1]?.text === "-C");
  if (callback) frame.reader.code(`${callback.text} "$@"`, state, frame);
  return setAll(args.filter((arg) => !isOption(arg)).slice(-1), fromInput(frame), state, frame);
}

export function getopts(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  return setAll(args.slice(1, 2), UNKNOWN, state, frame);
}

export function unset(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  const names = args.filter((arg) => !isOption(arg));
  return setAll(names, names.some(({ text }) => text === "IFS") ? UNKNOWN : { text: "" }, state, frame);
}

export function printf([first, ...values]: readonly Field[], state: ShellState, frame: Frame): ShellState {
  const [second] = values;
  // `%n` sets a variable, and zsh evaluates what `%d` is given.
  const format = (first?.text ?? "").replaceAll(/%[-\d.]*[sbq%]/g, "");
  if (
    isUnknown(format) ||
    /%[^a-z%]*n/i.test(format) ||
    (format.includes("%") && values.some(({ text }) => isUnknown(text)))
  )
    cannotApprove(frame, "`printf` with a format that may evaluate what is not known");
  if (!first || !(first.text.startsWith("-") || isUnknown(first.text.charAt(0)))) return state;
  cannotApprove(frame, "`printf` with an option, or what may be one");
  if (!first.text.startsWith("-v")) return state;
  return setAll([first.text === "-v" ? (second ?? UNKNOWN) : { text: first.text.slice(2) }], UNKNOWN, state, frame);
}

export function exportAll(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  const names = args.map((arg) => splitAssignment(arg)[0]);
  if (
    names.length === 0 ||
    args.some(isOption) ||
    names.some((name) => changesCommands(name, state.variables.get(name), state))
  )
    cannotApprove(frame, "this use of `export`");
  return names.reduce((next, name) => exportVariable(name, next), declare(args, state, frame));
}

/** Arguments that are written as assignments have been made by now, and arrive as bare names. */
export function declare(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  return args.reduce((next, arg) => {
    if (isOption(arg)) return /[Acilnu]/.test(arg.text) ? withVariable(next, ATTRIBUTES, []) : next;
    const [name, text] = splitAssignment(arg);
    if (text?.startsWith("(") || next.variables.has(ATTRIBUTES) || args.some(isOption)) {
      readReevaluated(arg.text, "this declaration", next, frame);
    }
    return text === undefined && !isUnknown(name)
      ? next
      : setAll([{ text: name }], { text: text ?? WORDS }, next, frame);
  }, state);
}

function isOption({ text }: Field): boolean {
  return text.startsWith("-");
}

function fromInput({ stdin }: Frame): Value {
  if (stdin?.found) return { text: NAME, found: stdin.found };
  return { text: TEXT, guesses: stdin?.guesses ?? stdin?.text?.split(/\s+/) };
}

function setAll(names: readonly Field[], value: Value, state: ShellState, frame: Frame): ShellState {
  return names.reduce((next, { text }) => {
    if (/^[a-z_]\w*$/i.test(text)) return assign(text, [value], next, frame);
    readReevaluated(text, "a variable whose name is computed", next, frame);
    return forgetVariables(next);
  }, state);
}
