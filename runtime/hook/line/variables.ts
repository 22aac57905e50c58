import { isHarmlessVariable } from "../knowledge/variables.js";
import { NUMBER, WORDS } from "./holes.js";
import { obstacle, type Place } from "./reading.js";
import { UNKNOWN, type Value, withVariable, type World } from "./world.js";

/** Names that no variable can have, under which a world keeps the shell's own state. */
export const DOTFILES = "shopt dotglob";
/** A variable has an attribute such as `declare -n`, so an assignment no longer says what any of them holds. */
export const ATTRIBUTES = "declare";
const EXPORTED = "export ";

const NUMERIC = /^(?:[?$#!]|RANDOM|SECONDS|LINENO|PIPESTATUS|PPID|BASHPID|E?UID)$/;

/** The elements of a variable; a plain one has one. */
export function lookUp(name: string, world: World, { reader }: Place): readonly Value[] {
  if (world.variables.has(ATTRIBUTES)) return [{ text: WORDS }];
  if (/^[1-9]\d*$/.test(name)) return [positional(Number(name), world)];
  // The shell sets `_` after every command.
  const values = name === "_" ? undefined : world.variables.get(name === "*" ? "@" : name);
  if (values) return values;
  if (NUMERIC.test(name)) return [{ text: NUMBER }];
  if (name === "HOME" || name === "PWD") return [{ text: name === "HOME" ? reader.workspace.home : world.cwd }];
  reader.reading.usesEnvironment = true;
  return [name === "@" ? { text: WORDS } : UNKNOWN];
}

function positional(position: number, { variables }: World): Value {
  const values = variables.get("@")?.slice(0, position);
  if (!values) return UNKNOWN;
  const unsure = values.find(({ text }) => text.includes(WORDS));
  return unsure ? { ...UNKNOWN, guesses: unsure.guesses } : (values[position - 1] ?? { text: "" });
}

export function assign(name: string, values: readonly Value[], world: World, place: Place): World {
  if (!isHarmlessVariable(name)) obstacle(place, `setting \`${name}\`, which may change what commands do`);
  place.reader.spend(world.variables.size);
  return withVariable(world, name, values);
}

export function exportVariable(name: string, world: World): World {
  return withVariable(world, EXPORTED + name, []);
}

/** What a new shell starts with. */
export function inherited({ cwd, variables }: World): World {
  return { cwd, variables: new Map([...variables].filter(([name]) => variables.has(EXPORTED + name))) };
}

/** After code that cannot be seen, any variable may hold anything. */
export function forgetVariables({ cwd, variables }: World): World {
  const forgotten = [...variables].map(([name, values]): [string, Value[]] => [
    name,
    values.map(({ text }) => ({ ...UNKNOWN, guesses: [text] })),
  ]);
  return { cwd, variables: new Map(forgotten) };
}
