// What is known of the shell at one point of a line: its directory and its variables.
import { type FileFilter, hasHole, NUMBER, TEXT, type Text, WORDS } from "../../core/index.js";
import { isNumeric } from "./fields.js";
import { cannotApprove, type Frame } from "./frame.js";
import { isActiveVariable, isHarmlessVariable, isLocalSearchPath, isPublicVariable } from "./variables.js";

export interface Value {
  /** It may have holes. */
  readonly text: string;
  /** For a text with holes, what it is likely to be: `.env` for `$(echo .env)`. Only file rules use these. */
  readonly guesses?: readonly string[] | undefined;
  /** It is the name of one of these files, or of several. */
  readonly found?: FoundFiles | undefined;
}

/** The files that a command such as `find` prints the names of. */
export interface FoundFiles {
  /** The folders that it searches, each with a test of a path below it. */
  readonly places: readonly { readonly root: Text; readonly filter: FileFilter }[];
  /** Whether each file is found only because its name matches a glob that passes this test. */
  isNamedBy?(test: (glob: string) => boolean): boolean;
}

/** One state that the shell may be in. Where a line branches, the reader follows several at once. */
export interface ShellState {
  /** Absolute, or starting with a hole. */
  readonly cwd: string;
  /** The variables that the line has set, each as an array. `@` holds the positional parameters. */
  readonly variables: ReadonlyMap<string, readonly Value[]>;
}

/** The states in which a command succeeded, and those in which it failed. */
export interface Outcome {
  readonly ok: readonly ShellState[];
  readonly failed: readonly ShellState[];
}

export const UNKNOWN: Value = { text: TEXT };

const MOST_STATES = 16;

export function either(states: readonly ShellState[]): Outcome {
  return { ok: states, failed: states };
}

export function after({ ok, failed }: Outcome): readonly ShellState[] {
  return ok === failed ? ok : union(ok, failed);
}

export function withVariable(state: ShellState, name: string, values: readonly Value[]): ShellState {
  return { ...state, variables: new Map(state.variables).set(name, values) };
}

/** The distinct states. Too many become one that knows only what they share. */
export function union(...lists: readonly (readonly ShellState[])[]): readonly ShellState[] {
  const states = [...new Set(lists.flat())];
  if (states.length < 2) return states;
  const distinct = [...new Map(states.map((state) => [keyOf(state), state])).values()];
  return distinct.length > MOST_STATES ? [mergeStates(distinct)] : distinct;
}

export function keyOf({ cwd, variables }: ShellState): string {
  return JSON.stringify([cwd, ...[...variables].map(([name, values]) => [name, textOf(values)])]);
}

/** One state that stands for all of these. */
export function mergeStates(states: readonly ShellState[]): ShellState {
  const names = new Set(states.flatMap(({ variables }) => [...variables.keys()]));
  const choices = (name: string) => states.map(({ variables }) => variables.get(name) ?? [UNKNOWN]);
  const [cwd = TEXT, ...otherDirectories] = new Set(states.map((state) => state.cwd));
  return {
    cwd: otherDirectories.length > 0 ? TEXT : cwd,
    variables: new Map([...names].map((name) => [name, mergeValues(choices(name))])),
  };
}

function mergeValues(choices: readonly (readonly Value[])[]): readonly Value[] {
  const [first = []] = choices;
  if (choices.every((values) => textOf(values) === textOf(first))) return first;
  const numeric = choices.every((values) => isNumeric(textOf(values)));
  return [numeric ? { text: NUMBER } : anyOf(choices.flat())];
}

/** A value that is one of these. */
export function anyOf(values: readonly Value[]): Value {
  if (values[0]?.found && values.every(({ found }) => found === values[0]?.found)) return values[0];
  return { text: TEXT, guesses: [...new Set(values.flatMap(likelyTexts))] };
}

export function likelyTexts({ text, guesses = [] }: Value): readonly string[] {
  return hasHole(text) ? guesses : [text];
}

function textOf(values: readonly Value[]): string {
  return values.map(({ text, found }) => (found ? text + String(idOf(found)) : text)).join("\0");
}

const ids = new WeakMap<FoundFiles, number>();
let lastId = 0;

function idOf(found: FoundFiles): number {
  if (!ids.has(found)) ids.set(found, ++lastId);
  return ids.get(found) ?? 0;
}

/** Names that no variable can have, under which a state keeps the shell's own state. */
export const DOTFILES = "shopt dotglob";
/** A variable has an attribute such as `declare -n`, so an assignment no longer says what any of them holds. */
export const ATTRIBUTES = "declare";
/** Which action is the last change of the git branch that has succeeded. */
export const CHECKOUT = "git switch";
export const EXPORTED = "export ";

const NUMERIC = /^(?:[?$#!]|RANDOM|SECONDS|LINENO|PIPESTATUS|PPID|BASHPID|E?UID)$/;

/** The elements of a variable; a plain one has one. */
export function lookUp(name: string, state: ShellState, { reader }: Frame): readonly Value[] {
  if (state.variables.has(ATTRIBUTES)) return [{ text: WORDS }];
  if (/^[1-9]\d*$/.test(name)) return [positional(Number(name), state)];
  // The shell sets `_` after every command.
  const values = name === "_" ? undefined : state.variables.get(name === "*" ? "@" : name);
  if (values) return values;
  if (NUMERIC.test(name)) return [{ text: NUMBER }];
  if (name === "HOME" || name === "PWD") return [{ text: name === "HOME" ? reader.workspace.home : state.cwd }];
  reader.usesEnvironment ||= !isPublicVariable(name);
  return [name === "@" ? { text: WORDS } : UNKNOWN];
}

function positional(position: number, { variables }: ShellState): Value {
  const values = variables.get("@")?.slice(0, position);
  if (!values) return UNKNOWN;
  const unsure = values.find(({ text }) => text.includes(WORDS));
  return unsure ? { ...UNKNOWN, guesses: unsure.guesses } : (values[position - 1] ?? { text: "" });
}

/** Whether giving a variable this value can change what the rest of the line runs. */
export function changesCommands(name: string, values: readonly Value[] | undefined, { cwd }: ShellState): boolean {
  const text = values?.length === 1 ? values[0]?.text : undefined;
  const isHarmless = text !== undefined && (isHarmlessVariable(name, text) || isLocalSearchPath(name, text, cwd));
  return isActiveVariable(name) && !isHarmless;
}

export function assign(name: string, values: readonly Value[], state: ShellState, frame: Frame): ShellState {
  if (changesCommands(name, values, state))
    cannotApprove(frame, `setting \`${name}\`, which may change what commands do`);
  frame.reader.spend(state.variables.size);
  return withVariable(state, name, values);
}

export function exportVariable(name: string, state: ShellState): ShellState {
  return withVariable(state, EXPORTED + name, []);
}

/** The variables that the line has exported or put in front of a command. */
export function exportedVariables({ variables }: ShellState): [name: string, value: Text][] {
  const names = [...variables.keys()].filter((name) => variables.has(EXPORTED + name) && name !== "0");
  return names.map((name) => [name, variables.get(name)?.[0]?.text ?? ""]);
}

/** What a new shell starts with. */
export function inherited({ cwd, variables }: ShellState): ShellState {
  return { cwd, variables: new Map([...variables].filter(([name]) => variables.has(EXPORTED + name))) };
}

/** After code that cannot be seen, any variable may hold anything. */
export function forgetVariables({ cwd, variables }: ShellState): ShellState {
  const forgotten = [...variables].map(([name, values]): [string, Value[]] => [
    name,
    values.map(({ text }) => ({ ...UNKNOWN, guesses: [text] })),
  ]);
  return { cwd, variables: new Map(forgotten) };
}
