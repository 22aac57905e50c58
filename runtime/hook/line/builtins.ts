import { readTest } from "./conditions.js";
import { changeDirectory, popDirectory, pushDirectory } from "./directories.js";
import { readArithmetic } from "./evaluation.js";
import type { Field } from "./field.js";
import { isNumeric, WORDS } from "./holes.js";
import { obstacle, type Place } from "./reading.js";
import { declare, exportAll, getopts, mapfile, printf, read, splitAssignment, unset } from "./setters.js";
import { DOTFILES } from "./variables.js";
import { either, type Outcome, withVariable, type World } from "./world.js";

/** What a builtin does to the shell. */
interface Builtin {
  /**
   * `glue` only steers the line and needs no rule, a `command` is approved like any other, and `refused` keeps the hook
   * from approving the line.
   */
  readonly kind: "glue" | "command" | "refused";
  readonly run: (args: readonly Field[], world: World, place: Place) => World | Outcome;
}

const nothing: Builtin["run"] = (_, world) => world;

const BUILTINS: Readonly<Record<Builtin["kind"], Readonly<Record<string, Builtin["run"]>>>> = {
  glue: {
    ":": nothing,
    "[": (args, world, place) => test(args.slice(0, -1), world, place),
    test,
    break: jump,
    continue: jump,
    return: jump,
    exit,
    set,
    shift,
    read,
    export: exportAll,
  },
  command: { cd: changeDirectory, printf },
  refused: {
    pushd: pushDirectory,
    popd: popDirectory,
    shopt: (_, world) => withVariable(world, DOTFILES, []),
    let: (args, world, place) => readArithmetic(textOf(args), world, place),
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
    wait: nothing,
    fc: nothing,
    bind: nothing,
    compgen: nothing,
    jobs: nothing,
    setopt: nothing,
  },
};

export function builtinNames(): string[] {
  return Object.values(BUILTINS).flatMap((builtins) => Object.keys(builtins));
}

export function builtinFor(name: string): Builtin | undefined {
  for (const kind of ["glue", "command", "refused"] as const) {
    const run = Object.hasOwn(BUILTINS[kind], name) ? BUILTINS[kind][name] : undefined;
    if (run) return { kind, run };
  }
  return undefined;
}

function textOf(args: readonly Field[]): string {
  return args.map(({ text }) => text).join(" ");
}

function test(args: readonly Field[], world: World, place: Place): World {
  readTest(args, world, place);
  return world;
}

/** The line may also go straight on, which covers a jump that fails. */
function jump(args: readonly Field[], world: World, place: Place): World {
  readCount(args, place);
  place.jumps.push(world);
  return world;
}

function exit(args: readonly Field[], world: World, place: Place): World | Outcome {
  readCount(args, place);
  return /^\d*$/.test(textOf(args)) ? either([]) : world;
}

/** Zsh evaluates a count or a status as arithmetic. */
function readCount(args: readonly Field[], place: Place): void {
  if (!args.every(({ text }) => isNumeric(text))) obstacle(place, "a count or a status that may not be a number");
}

function set(args: readonly Field[], world: World, place: Place): World {
  const options = /^(?: [-+](?:[euxvE]*o (?:pipefail|errexit|nounset|xtrace)|[euxvE]+))+$/;
  if (options.test(` ${textOf(args)}`)) return world;
  obstacle(place, "this use of `set`");
  const first = args.findIndex(({ text }, at) => !/^[-+]/.test(text) || args[at - 1]?.text === "--");
  return first < 0 ? world : withVariable(world, "@", args.slice(first));
}

function shift(args: readonly Field[], world: World, place: Place): World {
  readCount(args, place);
  const values = world.variables.get("@");
  const isKnown = values && args.length === 0 && !values[0]?.text.includes(WORDS);
  return withVariable(world, "@", isKnown ? values.slice(1) : [{ text: WORDS }]);
}

function alias(args: readonly Field[], world: World, { reader }: Place): World {
  for (const [name, value] of args.map(splitAssignment)) if (value) reader.aliases.set(name, value);
  return world;
}

function hash([option, path, name]: readonly Field[], world: World, { reader }: Place): World {
  if (option?.text === "-p" && path && name) reader.aliases.set(name.text, path.text);
  return world;
}
