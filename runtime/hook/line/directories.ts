import type { Field } from "./field.js";
import { entriesOf } from "./glob.js";
import { hasHole, TEXT } from "./holes.js";
import { pathFrom } from "./paths.js";
import { obstacle, type Place } from "./reading.js";
import { lookUp } from "./variables.js";
import { type Outcome, withVariable, type World } from "./world.js";

const STACK = "DIRSTACK";

/** `cd`. It is taken to succeed if the directory is there now, and otherwise may go either way. */
export function changeDirectory(args: readonly Field[], world: World, place: Place): Outcome {
  const operands = args.filter(({ text }) => !/^-(?:[LPe@]+|-)$/.test(text));
  const written = operands[0]?.text ?? lookUp("HOME", world, place)[0]?.text ?? TEXT;
  const target = written === "-" ? (lookUp("OLDPWD", world, place)[0]?.text ?? TEXT) : written;
  if (args.length !== 1 || operands.length !== 1) obstacle(place, "this use of `cd`");
  const cwd = pathFrom(world.cwd, target);
  const exists = operands.length < 2 && !hasHole(cwd) && entriesOf(cwd, place.reader.workspace.host) !== undefined;
  return { ok: [withVariable({ ...world, cwd }, "OLDPWD", [{ text: world.cwd }])], failed: exists ? [] : [world] };
}

export function pushDirectory(args: readonly Field[], world: World, place: Place): Outcome {
  const stack = [{ text: world.cwd }, ...(world.variables.get(STACK) ?? [])];
  const { ok, failed } = changeDirectory(args, world, place);
  return { ok: ok.map((moved) => withVariable(moved, STACK, stack)), failed };
}

export function popDirectory(_: readonly Field[], world: World): World {
  const [top, ...rest] = world.variables.get(STACK) ?? [];
  return withVariable({ ...world, cwd: top?.text ?? TEXT }, STACK, rest);
}
