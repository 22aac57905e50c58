// Arithmetic, and the other places where bash evaluates text a second time.
import { NUMBER } from "../../core/index.js";
import { isNumeric } from "../context/fields.js";
import { cannotApprove, type Frame } from "../context/frame.js";
import { assign, lookUp, type ShellState, UNKNOWN } from "../context/state.js";

const PLAIN_ARITHMETIC = /^(?:[\w\s+*/%()<>=!&|^~?:,;-]|\$(?=[a-z_?#]))*$/i;

/**
 * Bash evaluates some text a second time: arithmetic, subscripts, `${!x}`, `${x@P}`. A substitution in that text, or in
 * a variable that it names, then runs though it was quoted. This reads all such text as the body of a here-document.
 */
export function readReevaluated(text: string, construct: string, state: ShellState, frame: Frame): void {
  cannotApprove(frame, construct);
  const values = [...state.variables.values()].flat().map((value) => value.text);
  const bare = { ...state, variables: new Map() };
  for (const [at, code] of [text, ...values].entries()) {
    if (/\$\(|`/.test(code)) frame.reader.code(`: <<\x01\n${code}\n\x01`, at === 0 ? state : bare, frame);
  }
}

/** Reads an arithmetic expression, and returns the state with the variables that it sets. */
export function readArithmetic(text: string, state: ShellState, frame: Frame): ShellState {
  const names = [...text.matchAll(/(?<!\w)([a-z_]\w*)(\s*=(?!=))?/gi)];
  const first = /^[\s(]*([a-z_]\w*)\s*=\s*(?:0|[1-9]\d*)\s*(?:[;,)]|$)/i.exec(text)?.[1];
  const isKnown = (name: string) => name === first || isNumeric(lookUp(name, state, frame)[0]?.text ?? "");
  if (!PLAIN_ARITHMETIC.test(text) || !names.every(([, name = "", set]) => set !== undefined || isKnown(name))) {
    readReevaluated(text, "arithmetic on what may not be a number", state, frame);
  }
  if (!setsVariables(text)) return state;
  // An assignment that is skipped, or that fails, leaves the old text.
  const valueOf = (name: string) => (!state.variables.has(name) || isKnown(name) ? { text: NUMBER } : UNKNOWN);
  return names.reduce((next, [, name = ""]) => assign(name, [valueOf(name)], next, frame), state);
}

export function setsVariables(arithmetic: string): boolean {
  return /\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)/.test(arithmetic);
}
