// What builtins do to the shell itself.
import { hasHole, TEXT, WORDS } from "../../core/index.js";
import { type Field, isNumeric } from "../context/fields.js";
import { cannotApprove, type Frame, pathFrom } from "../context/frame.js";
import { DOTFILES, either, lookUp, type Outcome, type ShellState, withVariable } from "../context/state.js";
import { readTest } from "./conditions.js";
import { readArithmetic } from "./evaluation.js";
import { declare, exportAll, getopts, mapfile, printf, readInto, splitAssignment, unset } from "./setters.js";

/** What a builtin does to the shell. */
interface Builtin {
  /**
   * `glue` only steers the line and needs no rule, a `command` is approved like any other, and `refused` keeps the hook
   * from approving the line.
   */
  readonly kind: "glue" | "command" | "refused";
  readonly run: (args: readonly Field[], state: ShellState, frame: Frame) => ShellState | Outcome;
}

const nothing: Builtin["run"] = (_, state) => state;

const BUILTINS: Readonly<Record<Builtin["kind"], Readonly<Record<string, Builtin["run"]>>>> = {
  glue: {
    ":": nothing,
    "[": (args, state, frame) => test(args.slice(0, -1), state, frame),
    test,
    break: jump,
    continue: jump,
    return: jump,
    exit,
    set,
    shift,
    read: readInto,
    export: exportAll,
    pushd: pushDirectory,
    popd: popDirectory,
    wait,
  },
  command: { cd: changeDirectory, printf },
  refused: {
    shopt: (_, state) => withVariable(state, DOTFILES, []),
    let: (args, state, frame) => readArithmetic(textOf(args), state, frame),
    alias,
    hash,
    declare,
    typeset: declare,
    local: declare,
    readonly: declare,
    mapfile,
    readarray: mapfile,
    getopts,
    unset,
    enable: nothing,
    exec: nothing,
    fc: nothing,
    bind: nothing,
    compgen: nothing,
    jobs: nothing,
    setopt: nothing,
  },
};

export function builtinFor(name: string): Builtin | undefined {
  for (const kind of ["glue", "command", "refused"] as const) {
    const run = Object.hasOwn(BUILTINS[kind], name) ? BUILTINS[kind][name] : undefined;
    if (run) return { kind, run };
  }
  return undefined;
}

/** With no name to set, these builtins print the variables, secret ones too. */
export function listsVariables([name, ...args]: readonly string[]): boolean {
  if (name === "set") return args.length === 0;
  return /^(?:export|declare|typeset)$/.test(name ?? "") && args.every((it) => /^-[px]+$/.test(it));
}

function textOf(args: readonly Field[]): string {
  return args.map(({ text }) => text).join(" ");
}

function test(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  readTest(args, state, frame);
  return state;
}

/** The line may also go straight on, which covers a jump that fails. */
function jump(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  readCount(args, frame);
  frame.jumps.push(state);
  return state;
}

function exit(args: readonly Field[], state: ShellState, frame: Frame): ShellState | Outcome {
  readCount(args, frame);
  return /^\d*$/.test(textOf(args)) ? either([]) : state;
}

function wait(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  readCount(args, frame);
  return state;
}

/** Zsh evaluates a count or a status as arithmetic. */
function readCount(args: readonly Field[], frame: Frame): void {
  if (!args.every(({ text }) => isNumeric(text))) cannotApprove(frame, "a count or a status that may not be a number");
}

function set(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  const options = /^(?: [-+](?:[euxvE]*o (?:pipefail|errexit|nounset|xtrace)|[euxvE]+))+$/;
  if (options.test(` ${textOf(args)}`)) return state;
  cannotApprove(frame, "this use of `set`");
  const first = args.findIndex(({ text }, at) => !/^[-+]/.test(text) || args[at - 1]?.text === "--");
  return first < 0 ? state : withVariable(state, "@", args.slice(first));
}

function shift(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  readCount(args, frame);
  const values = state.variables.get("@");
  const isKnown = values && args.length === 0 && !values[0]?.text.includes(WORDS);
  return withVariable(state, "@", isKnown ? values.slice(1) : [{ text: WORDS }]);
}

function alias(args: readonly Field[], state: ShellState, { reader }: Frame): ShellState {
  for (const [name, value] of args.map(splitAssignment)) if (value) reader.aliases.set(name, value);
  return state;
}

function hash([option, path, name]: readonly Field[], state: ShellState, { reader }: Frame): ShellState {
  if (option?.text === "-p" && path && name) reader.aliases.set(name.text, path.text);
  return state;
}

const STACK = "DIRSTACK";

/** `cd`. It is taken to succeed if the directory is there now, and otherwise may go either way. */
function changeDirectory(args: readonly Field[], state: ShellState, frame: Frame): Outcome {
  const operands = args.filter(({ text }) => !/^-(?:[LPe@]+|-)$/.test(text));
  const written = operands[0]?.text ?? lookUp("HOME", state, frame)[0]?.text ?? TEXT;
  const target = written === "-" ? (lookUp("OLDPWD", state, frame)[0]?.text ?? TEXT) : written;
  if (args.length !== 1 || operands.length !== 1) cannotApprove(frame, "this use of `cd`");
  // Bash looks for a relative name in each folder of a `CDPATH` first.
  const isSearched = state.variables.has("CDPATH") && !/^(?:\/|\.\.?(?:\/|$))/.test(target);
  const cwd = pathFrom(state.cwd, isSearched ? TEXT : target);
  const exists = operands.length < 2 && !hasHole(cwd) && frame.reader.workspace.disk.names(cwd) !== undefined;
  return { ok: [withVariable({ ...state, cwd }, "OLDPWD", [{ text: state.cwd }])], failed: exists ? [] : [state] };
}

function pushDirectory(args: readonly Field[], state: ShellState, frame: Frame): Outcome {
  if (args.some(({ text }) => text.startsWith("+"))) cannotApprove(frame, "this use of `pushd`");
  const stack = [{ text: state.cwd }, ...(state.variables.get(STACK) ?? [])];
  const { ok, failed } = changeDirectory(args, state, frame);
  return { ok: ok.map((moved) => withVariable(moved, STACK, stack)), failed };
}

function popDirectory(args: readonly Field[], state: ShellState, frame: Frame): ShellState {
  if (args.length > 0) cannotApprove(frame, "this use of `popd`");
  const [top, ...rest] = state.variables.get(STACK) ?? [];
  return withVariable({ ...state, cwd: top?.text ?? TEXT }, STACK, rest);
}
