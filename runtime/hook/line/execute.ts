import type { Launch } from "../command/launch.js";
import { launchesOf } from "../command/launches.js";
import { Invocation } from "../command/invocation.js";
import { builtinFor } from "./builtins.js";
import type { Field } from "./field.js";
import { hasKnownName, isUnknown } from "./holes.js";
import { pathFrom } from "./paths.js";
import { doubt, obstacle, type Place } from "./reading.js";
import { splitAssignment } from "./setters.js";
import { exportVariable, forgetVariables, inherited } from "./variables.js";
import { after, either, type Outcome, union, withVariable, type World } from "./world.js";

const SAME_SHELL = /^(?:eval|source|\.|command|builtin|time|noglob|trap)$/;

/** Notes that these words run as a command, and reads on into whatever that command runs. */
export function execute(words: readonly Field[], assignments: readonly Field[], world: World, place: Place): Outcome {
  const { reader } = place;
  reader.spend(words.length);
  const name = words[0]?.text ?? "";
  const invocation = new Invocation(words, reader.runners);
  const builtin = builtinFor(name);
  const isGlue =
    builtin?.kind === "glue" && assignments.every(({ text }) => name === "read" && text.startsWith("IFS="));
  const role = place.nested ? "nested" : isGlue ? "glue" : "command";
  reader.reading.runs.push({ invocation, assignments, stdin: place.stdin, cwd: world.cwd, span: place.span, role });
  if (!hasKnownName(name)) doubt(place, "the name of a command is not known");
  if (builtin?.kind === "refused") obstacle(place, `\`${name}\``);
  if (name.includes("/")) runFile(name, false, withVariable(inherited(world), "@", words.slice(1)), place);
  const effect = builtin?.run(words.slice(1), world, place) ?? world;
  const changed = [
    ...launchesOf(invocation, place.stdin).flatMap((launch) => start(launch, world, place)),
    ...callDefinitions(words, world, place),
  ];
  const outcome = "cwd" in effect ? either([effect]) : effect;
  if (changed.length === 0) return outcome;
  return either(name === "eval" || name === "source" || name === "." ? union(changed) : union(after(outcome), changed));
}

/** Reads what a command starts. Returns the worlds that it leaves, if it runs in this very shell. */
function start(launch: Launch, outer: World, outerPlace: Place): readonly World[] {
  const place = { ...outerPlace, nested: true, depth: outerPlace.depth + 1 };
  const moved = launch.directory ? { ...outer, cwd: pathFrom(outer.cwd, launch.directory) } : outer;
  const world = (launch.environment ?? []).reduce(setForChild, moved);
  const shell = launch.sameShell ? world : withVariable(inherited(world), "@", launch.args ?? []);
  const worlds = launched(launch, world, shell, place);
  if (!launch.sameShell) return [];
  const name = launch.kind === "command" ? (launch.words[0]?.text ?? "") : "eval";
  if (builtinFor(name) || SAME_SHELL.test(name))
    obstacle(outerPlace, "code that changes the shell from within a command");
  return worlds;
}

function launched(launch: Launch, world: World, shell: World, place: Place): readonly World[] {
  switch (launch.kind) {
    case "command":
      return after(execute(launch.words, [], world, place));
    case "code":
      return runCode(launch.text, shell, { ...place, stdin: launch.fromStdin ? undefined : place.stdin });
    case "file":
      return runFile(launch.path, true, shell, place) ?? [forgetVariables(world)];
    case "unknown":
      doubt(place, launch.reason);
      return [world];
  }
}

function setForChild(world: World, assignment: Field): World {
  const [name, text = ""] = splitAssignment(assignment);
  return exportVariable(name, withVariable(world, name, [{ text }]));
}

function runCode(text: string, world: World, place: Place): readonly World[] {
  if (isUnknown(text)) doubt(place, "it runs code that is not known");
  return after(place.reader.code(text, world, place));
}

/** A script is opaque, unless this very line wrote it. */
function runFile(path: string, isShell: boolean, world: World, place: Place): readonly World[] | undefined {
  const { written } = place.reader;
  const file = pathFrom(world.cwd, path);
  const text = written.get(file);
  if (text === undefined) {
    if (written.has(file)) doubt(place, "it runs a script that the same line writes");
    return undefined;
  }
  const isOtherLanguage = !isShell && text.startsWith("#!") && !/^#!.*\b(?:ba|z|da|k)?sh\b/.test(text);
  return isOtherLanguage ? undefined : runCode(text, world, place);
}

/** A function or an alias that the line has defined may stand in for the command. */
function callDefinitions([name, ...args]: readonly Field[], world: World, place: Place): readonly World[] {
  const { reader } = place;
  const key = name?.text ?? "";
  const definitions = reader.functions.get(key) ?? [];
  const worlds = definitions.flatMap((definition) =>
    after(reader.call(definition, withVariable(world, "@", args), place)),
  );
  const alias = reader.aliases.get(key);
  if (alias === undefined) return worlds.map((next) => withVariable(next, "@", world.variables.get("@") ?? []));
  // An alias is not expanded within itself.
  reader.aliases.delete(key);
  const aliased = runCode(`${alias} "$@"`, withVariable(world, "@", args), place);
  reader.aliases.set(key, alias);
  return [...worlds, ...aliased];
}
